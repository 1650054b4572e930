/** Whose each byte of Tiny's RAM is, from the call stack and the image's own debugging data. */
import { oncePer } from '../../../../base/memo';
import type { FrameVariable } from '../../../../program/debug/locals';
import { membersOf } from '../../../../program/debug/members';
import type { Program } from '../../../../program/program';
import { STACK_SAMPLE_CYCLES, type RecordedRun } from '../../../../run/history/recording';
import { stackFrames } from '../../../../run/views/machine/frames';
import type { RamRun, RamUse } from './data';

/** By the names in firmware/threebears/tiny: the members of a `workspace`. */
const USE_OF_MEMBER: Readonly<Partial<Record<string, RamUse>>> = {
  source: 'carries',
  next: 'carries',
  chunk: 'chunk',
  division_carry: 'carries',
  middle_carry: 'carries',
  top_carry: 'carries',
  packed: 'packed',
  hash: 'hash',
  matrix_seed: 'seed',
};

const WORKSPACE_LOCAL = 'w';
const SUM_LOCALS = ['c', 'sum', 'rows'];

/** The members of the two structures that a product is handed. Undefined unless they are the usual. */
export const layoutOf = oncePer(
  (program: Program): Record<'workspace' | 'sum', readonly FrameVariable[]> | undefined => {
    const [workspace, sum] = ['workspace', 'tiny_sum'].map((type) => membersOf(program, type));
    const names = (members: readonly FrameVariable[]): string =>
      members.map(({ name }) => name).join();
    const isUsual =
      names(workspace) === Object.keys(USE_OF_MEMBER).join() && names(sum) === 'bytes,top';
    return isUsual ? { workspace, sum } : undefined;
  },
);

/** All the RAM that the operation ever takes: static data, and then the stack from its top down. */
export function ramAt(run: RecordedRun, cycle: number): RamRun[] {
  const { history, callerSp, result } = run;
  const { program } = history;
  const members = layoutOf(program)?.workspace ?? [];
  const workspaceBytes = members.reduce((end, { bytes }) => end + bytes, 0);
  const uses = new Array<RamUse>(result.stackBytes).fill('free');
  const mark = (use: RamUse, address: number, bytes: number): void => {
    uses.fill(use, callerSp + 1 - address - bytes, callerSp + 1 - address);
  };

  history.seek(cycle);
  for (const { address, bytes, returnBytes, locals } of stackFrames(history)) {
    mark('saved', address, bytes);
    mark('returns', address + bytes - returnBytes, returnBytes);
    for (const local of locals) {
      if (SUM_LOCALS.includes(local.name)) mark('sum', local.address, local.bytes);
      if (local.name !== WORKSPACE_LOCAL || local.bytes !== workspaceBytes) continue;
      for (const member of members) {
        mark(USE_OF_MEMBER[member.name] ?? 'saved', local.address + member.offset, member.bytes);
      }
    }
  }

  const staticBytes = program.freeRamStart - program.chip.ramStart;
  const runs: RamRun[] = staticBytes > 0 ? [{ use: 'static', bytes: staticBytes }] : [];
  for (const use of uses) {
    const bytes = 1 + (runs.at(-1)?.use === use ? (runs.pop()?.bytes ?? 0) : 0);
    runs.push({ use, bytes });
  }
  return runs;
}

/** The first moment at which the stack is as deep as it ever gets. */
export const deepestOf = oncePer((run: RecordedRun): { cycle: number; runs: RamRun[] } => {
  const { history, stackCurve, result } = run;
  const sample = stackCurve.findIndex((bytes) => bytes === result.stackBytes);
  let cycle = history.seek(sample * STACK_SAMPLE_CYCLES);
  while (history.machine.stack.bytes < result.stackBytes && cycle < history.endCycle) {
    cycle = history.seek(cycle + 1);
  }
  return { cycle, runs: ramAt(run, cycle) };
});
