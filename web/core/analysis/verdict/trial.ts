/** One entry point on one case. */
import { formatByte, formatCount, plural } from '../../base/format';
import { callOf } from '../../run/kem/calls';
import type { Firmware } from '../../run/kem/operation-run';
import { findKernel, isOutput, type Operation } from '../../run/kem/operations';
import { placedEnding } from '../leaks/check';
import { describeFailure } from '../../run/ending';
import type { Case, DescribeMismatch } from '../../run/kem/kernel';
import { Run } from '../../run/run';
import type { Sliced } from '../../run/sliced';
import { breachesOf, firstDifference, scramble } from './convention';

/** Sentences that say what went wrong. All are empty when nothing did. */
export interface Problems {
  readonly answer: readonly string[];
  readonly inputs: readonly string[];
  readonly convention: readonly string[];
}

export interface Trial {
  readonly returned: boolean;
  readonly cycles: number;
  readonly stackBytes: number;
  readonly problems: Problems;
}

function describeBytes(name: string, found: Uint8Array, expected: Uint8Array): string {
  if (found.length !== expected.length) {
    const amount =
      found.length < expected.length ? `only ${formatCount(found.length)} of` : 'more than';
    return `It wrote ${amount} the ${plural(expected.length, 'byte')} of ${name}.`;
  }
  const first = firstDifference(found, expected) ?? 0;
  const count = found.filter((byte, i) => byte !== expected[i]).length;
  return `${name} differs in ${plural(count, 'byte')}: ${name}[${first}] is ${formatByte(found[first])}, not ${formatByte(expected[first])}.`;
}

/** `attach` sees the run at cycle 0, and what it gives comes back as `seen`. */
export function* runTrial<Seen = undefined>(
  { program, host }: Firmware,
  operation: Operation,
  { inputs }: Pick<Case, 'inputs'>,
  turn: number,
  maxCycles: number,
  doing: string,
  attach?: (run: Run) => Seen,
): Sliced<Trial & { readonly run: Run; readonly seen: Seen }> {
  const run = new Run(program, callOf(operation, inputs));
  const before = scramble(run, turn);
  const seen = attach?.(run) as Seen;
  yield* run.until(maxCycles, doing);

  const { cycles, stackBytes } = run;
  const early = describeFailure(placedEnding(run));
  if (early) {
    const problems = { answer: [early], inputs: [], convention: [] };
    return { returned: false, cycles, stackBytes, problems, run, seen };
  }

  const { status, outputs: expected } = host.call(operation.name, inputs);
  const kernel = findKernel(host.scheme, operation.name);
  const answer: string[] = [];
  const changed: string[] = [];
  if (operation.returnsStatus && run.returnValue !== status) {
    answer.push(`It returned ${run.returnValue}, not ${status}.`);
  }
  operation.arguments.forEach((argument, i) => {
    const { name, direction } = argument;
    const found = run.read(i);
    if (direction === 'in') {
      if (firstDifference(found, inputs[name]) === undefined) return;
      changed.push(`Afterwards, ${describeBytes(name, found, inputs[name])}`);
    } else if (status === 0 && isOutput(argument) && !operation.agree(found, expected[name])) {
      const byBytes: DescribeMismatch = (...pair) => describeBytes(name, ...pair);
      answer.push((kernel?.describeWrong ?? byBytes)(found, expected[name], byBytes));
    }
  });
  const problems = { answer, inputs: changed, convention: breachesOf(run, before) };
  return { returned: true, cycles, stackBytes, problems, run, seen };
}
