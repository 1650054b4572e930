import type { Program } from '../../web/core/program/program';
import { plainCheckpoints } from '../../web/core/run/history/checkpoints';
import { History } from '../../web/core/run/history/history';
import { Run } from '../../web/core/run/run';
import { finish } from '../../web/core/run/sliced';
import { TINY_MAX_CYCLES } from './assemble';

/** A program's run from reset, with checkpoints close enough together that searches cross them. */
export function historyFromReset(program: Program, checkpointCycles = 50): History {
  const run = new Run(program);
  const checkpoints = run.observe(plainCheckpoints(run.machine, checkpointCycles));
  finish(run.until(TINY_MAX_CYCLES));
  return new History(program, checkpoints.kept, run.cycles);
}

/** As `machineOnChip` takes it. */
export function runFromReset(program: Program) {
  const history = historyFromReset(program, 5000);
  const result = { stop: 'halted', cycles: history.endCycle } as const;
  return { history, result, buffers: [], callerSp: program.chip.ramEnd };
}
