import { Machine } from '../../web/core/avr/machine';
import type { Program } from '../../web/core/avr/program';
import { History, type Checkpoint } from '../../web/core/history/history';
import { CallStack } from '../../web/core/measure/call-stack';
import { TINY_MAX_CYCLES } from './assemble';

/** A program's run from reset, with checkpoints close enough together that searches cross them. */
export function historyFromReset(program: Program, checkpointCycles = 50): History {
  const machine = new Machine(program);
  const calls = new CallStack(machine);
  const checkpoints: Checkpoint[] = [];
  while (!machine.stop && machine.cpu.cycles < TINY_MAX_CYCLES) {
    checkpoints.push({ machine: machine.snapshot(), frames: [...calls.frames] });
    machine.run(machine.cpu.cycles + checkpointCycles);
  }
  return new History(program, checkpoints, machine.cpu.cycles);
}

/** As `machineOnChip` takes it. */
export function runFromReset(program: Program) {
  return { history: historyFromReset(program, 5000), buffers: [], callerSp: program.chip.ramEnd };
}
