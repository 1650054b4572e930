/** What a tuned MAC saves, and what it pays, measured on one call. */
import { oncePer } from '../../../../base/memo';
import { sum } from '../../../../base/numbers';
import { reachableCodeBytes } from '../../../../program/code-size';
import { decode } from '../../../../program/opcodes';
import type { RecordedRun } from '../../../../run/history/recording';
import { lengthOf } from '../../../../run/walk/extents';
import { MAC_KERNEL } from '../../mac-kernel';
import { ELEMENT_BYTES } from '../../model/field';
import { cyclesByKind, stackOfCall } from '../products';
import type { ToomCost } from './data';
import { STEP_KINDS, withDescendants, type Call, type Schedule } from './schedule';

function countMultiplications({ history }: RecordedRun, { start, end }: Call): number {
  const { cpu } = history.machine;
  let count = 0;
  for (let cycle = history.seek(start); cycle < end; cycle = history.seek(cycle + 1)) {
    if (decode(cpu.progMem[cpu.pc])?.mnemonic.includes('mul')) count++;
  }
  return count;
}

/** The byte products of long multiplication on these calls, and on each level below them. */
function productsByLevel(calls: readonly Call[]): number[] {
  const here = sum(calls.map(({ bytes }) => bytes ** 2));
  const below = calls.flatMap((call) => (call.children.length > 0 ? call.children : call));
  return below.length > calls.length ? [here, ...productsByLevel(below)] : [here];
}

export const costOf = oncePer((schedule: Schedule, run: RecordedRun): ToomCost => {
  const leaves = schedule.roots.flatMap(withDescendants).filter(({ children }) => !children.length);
  // Leaves of one length are one routine, and it takes the same steps every time.
  const samples = new Map(leaves.map((leaf) => [leaf.bytes, leaf]));
  const counts = Object.fromEntries(
    [...samples].map(([bytes, leaf]) => [bytes, countMultiplications(run, leaf)]),
  );
  const steps = cyclesByKind(STEP_KINDS, schedule.steps);
  const inLeaves = sum(leaves.map(lengthOf));
  return {
    byteProducts: [ELEMENT_BYTES ** 2, ...productsByLevel(schedule.roots)],
    multiplications: sum(leaves.map(({ bytes }) => counts[bytes])),
    leafMultiplications: counts,
    leaves: leaves.length,
    cycles: {
      leaves: inLeaves,
      karatsuba: steps.multiply - inLeaves,
      toom: steps.split + steps.evaluate + steps.join + steps.solve,
      reduce: steps.reduce,
    },
    stackBytes: stackOfCall(run, schedule),
    codeBytes: reachableCodeBytes(run.history.program, MAC_KERNEL.symbol),
  };
});
