import type { CorrectedCpu } from './errata';
import type { Peripherals } from './peripherals/peripherals';

/**
 * Runs the SLEEP at the program counter, with interrupts on. A chip that already sleeps skips to
 * the next event, or to `untilCycle` if that is sooner. True if it is asleep afterwards.
 */
export function sleepUntil(
  untilCycle: number,
  cpu: CorrectedCpu,
  peripherals: Peripherals,
  asleep: boolean,
): boolean {
  if (asleep) {
    cpu.cycles = Math.min(untilCycle, cpu.firstEvent?.cycles ?? Infinity);
  } else if (cpu.nextInterrupt < 0 && peripherals.sleep()) {
    cpu.cycles++;
  } else {
    cpu.pc = (cpu.pc + 1) % cpu.progMem.length;
    cpu.cycles++;
    return false;
  }
  cpu.runEvents();
  if (cpu.nextInterrupt < 0) return true;
  peripherals.wake();
  cpu.pc++;
  cpu.cycles += cpu.interruptEntryCycles;
  return false;
}
