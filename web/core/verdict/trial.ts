/** One entry point on one case. */
import { formatByte } from '../debug/disassemble';
import { plural } from '../format';
import { callOf } from '../kem/calls';
import type { Firmware } from '../kem/operation-run';
import { isOutput, type Operation } from '../kem/operations';
import { placedEnding } from '../leaks/check';
import { fromAligned, HALF_BYTES, LAMBDA, N, reduce, toAligned } from '../model/field';
import { describeFailure } from '../run/ending';
import { Run } from '../run/run';
import type { Sliced } from '../run/sliced';
import type { Case } from './cases';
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
  const first = firstDifference(found, expected) ?? 0;
  const count = found.filter((byte, i) => byte !== expected[i]).length;
  return `${name} differs in ${plural(count, 'byte')}: ${name}[${first}] is ${formatByte(found[first])}, not ${formatByte(expected[first])}.`;
}

/** A lost carry or borrow leaves the answer off by one power of two. */
function describeLostCarry(error: bigint): string | undefined {
  for (const [size, side] of [
    [reduce(error), 'high'],
    [reduce(-error), 'low'],
  ] as const) {
    if ((size & (size - 1n)) !== 0n) continue;
    const bit = size.toString(2).length - 1;
    const byte = (bit >> 3) + (size < LAMBDA ? 0 : 1);
    return `r is too ${side} by exactly 2^${bit} modulo N, which is bit ${bit & 7} of r[${byte}].`;
  }
  return undefined;
}

function describeElement(found: Uint8Array, expected: Uint8Array): string {
  if (found[HALF_BYTES] !== 0) return `r is not in aligned form: r[${HALF_BYTES}] must be zero.`;
  const [value, right] = [fromAligned(found), fromAligned(expected)];
  if (reduce(value - right) === 0n && value >= 2n * N) {
    return 'r is right modulo N, but it is not below 2N.';
  }
  return (
    describeLostCarry(value - right) ??
    `Reduced modulo N, ${describeBytes('r', toAligned(reduce(value)), toAligned(reduce(right)))}`
  );
}

export function* runTrial(
  { program, host }: Firmware,
  operation: Operation,
  { inputs }: Case,
  turn: number,
  maxCycles: number,
  doing: string,
): Sliced<Trial> {
  const run = new Run(program, callOf(operation, inputs));
  const before = scramble(run, turn);
  yield* run.until(maxCycles, doing);

  const { cycles, stackBytes } = run;
  const early = describeFailure(placedEnding(run));
  if (early) {
    const problems = { answer: [early], inputs: [], convention: [] };
    return { returned: false, cycles, stackBytes, problems };
  }

  const { status, outputs: expected } = host.call(operation.name, inputs);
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
      answer.push(
        operation.name === 'mac'
          ? describeElement(found, expected[name])
          : describeBytes(name, found, expected[name]),
      );
    }
  });
  const problems = { answer, inputs: changed, convention: breachesOf(run, before) };
  return { returned: true, cycles, stackBytes, problems };
}
