import type { CPU } from 'avr8js';
import { FaultSignal } from '../faults';
import type { IoMap } from '../../program/io-maps';
import { cyclesIn, refresh, register, vector, type Interrupt, type Peripheral } from './peripheral';

const [WDE, WDCE, WDP3, WDIE, WDIF] = [8, 16, 32, 64, 128];
const PRESCALER = WDP3 | 7;
const SHORTEST_MS = 16;
/** WDCE lasts four cycles after the instruction that sets it, which takes up to two. */
const UNLOCKED_CYCLES = 6;

/** Not avr8js's, whose reset would restart the CPU but no peripheral. Here a reset is a fault. */
export class Watchdog implements Peripheral {
  private readonly control: number;
  private readonly interrupt: Interrupt;

  private readonly lock = (): void => {
    this.cpu.data[this.control] &= ~WDCE;
  };
  private readonly timeOut = (): void => {
    const { cpu, control } = this;
    if (!(cpu.data[control] & WDIE)) {
      throw new FaultSignal('watchdog-reset', 'The watchdog ran out and would reset the chip');
    }
    cpu.setInterruptFlag(this.interrupt);
    // With both enabled, the first time-out interrupts and the next resets.
    if (cpu.data[control] & WDE) cpu.data[control] &= ~WDIE;
    this.restart();
  };
  readonly events = [this.lock, this.timeOut];

  constructor(
    private readonly cpu: CPU,
    io: IoMap,
  ) {
    const control = (this.control = register(io, 'WDTCSR', 'WDTCR'));
    this.interrupt = {
      address: vector(io, 'WDT'),
      flagRegister: control,
      flagMask: WDIF,
      enableRegister: control,
      enableMask: WDIE,
    };
    const present = 'WDT' in io.vectors ? 0xff : 0x1f;
    cpu.onWatchdogReset = () => this.restart();
    cpu.writeHooks[control] = (value, old) => {
      const unlocks = (value & WDCE) !== 0 && (value & WDE) !== 0;
      const guarded = old & WDCE ? value & (WDE | PRESCALER) : old & (WDE | PRESCALER);
      const free = (value & (WDE | WDIE)) | (old & ~value & WDIF) | (unlocks ? WDCE : 0);
      cpu.data[control] = (guarded | free) & present;
      if (unlocks) cpu.addClockEvent(this.lock, UNLOCKED_CYCLES);
      refresh(cpu, this.interrupt);
      this.restart();
      return true;
    };
  }

  private restart(): void {
    const settings = this.cpu.data[this.control];
    this.cpu.clearClockEvent(this.timeOut);
    if (!(settings & (WDE | WDIE))) return;
    const doublings = (settings & 7) | ((settings & WDP3) >> 2);
    this.cpu.addClockEvent(this.timeOut, cyclesIn(SHORTEST_MS << doublings));
  }
}
