/** The one loop that runs a machine for long. What is measured is up to its observers. */
import type { Machine } from '../avr/machine';
import { STRIDE_CYCLES, type Sliced } from './sliced';

/**
 * Looks at the machine between stretches of instructions. To see single instructions, calls or
 * returns, it also leaves listeners on the machine.
 */
export interface Observer {
  /** Gives the cycle at which it wants the stretch to end. */
  beginStretch(): number;
  endStretch?(): void;
}

/** Runs whole instructions until `untilCycle`, or until the machine stops. */
export function* drive<Shown>(
  machine: Machine,
  untilCycle: number,
  observers: readonly Observer[],
  progress: () => Shown,
): Sliced<void, Shown> {
  const { cpu } = machine;
  while (!machine.stop && cpu.cycles < untilCycle) {
    const allowed = (yield progress()) ?? Infinity;
    const strideEnd = Math.min(untilCycle, cpu.cycles + Math.min(allowed, STRIDE_CYCLES));
    while (!machine.stop && cpu.cycles < strideEnd) {
      let end = strideEnd;
      for (const observer of observers) end = Math.min(end, observer.beginStretch());
      machine.run(end);
      for (const observer of observers) observer.endStretch?.();
    }
  }
}
