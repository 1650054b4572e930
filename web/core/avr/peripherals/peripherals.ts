import type { Warning } from '../../base/warning';
import type { CorrectedCpu } from '../errata';
import { initialEeprom } from '../../program/load';
import type { Program } from '../../program/program';
import { Adc } from './adc';
import { Clocks, type StoppedUnits } from './clocks';
import { Console } from './console';
import { Eeprom } from './eeprom';
import { NotSimulated } from './not-simulated';
import { stateOf } from './peripheral';
import type { Interrupt, Peripheral, PeripheralState } from './peripheral';
import { Port } from './port';
import { Spi } from './spi';
import { setResetValues, SystemControl } from './system';
import { attachTimers } from './timers';
import { Twi } from './twi';
import { attachUsarts } from './usarts';
import { Watchdog } from './watchdog';

/** Plain data, which suits any machine with the same chip. The registers are saved apart. */
export interface PeripheralsSnapshot {
  readonly states: readonly PeripheralState[];
  /** In the order in which they are due. `event` counts through all the peripherals' events. */
  readonly clock: readonly { readonly event: number; readonly cycle: number }[];
  readonly interrupts: readonly Interrupt[];
  readonly stopped: StoppedUnits;
}

/** Everything on the chip beside the CPU and its memories. */
export class Peripherals {
  readonly console: Console;
  readonly eeprom: Eeprom;
  readonly port: Port;
  readonly watchdog: Watchdog;
  readonly clocks: Clocks;
  private readonly all: readonly Peripheral[];
  private readonly events: readonly (() => void)[];
  private lastStates: readonly PeripheralState[] = [];

  constructor(
    private readonly cpu: CorrectedCpu,
    program: Program,
  ) {
    const { io } = program.chip;
    this.console = new Console(program);
    this.eeprom = new Eeprom(cpu, io, initialEeprom(program));
    this.port = new Port(cpu, io);
    this.watchdog = new Watchdog(cpu, io);
    this.all = [
      this.console,
      this.eeprom,
      this.port,
      this.watchdog,
      new SystemControl(cpu, program),
      ...attachTimers(cpu, io),
      ...attachUsarts(cpu, io, this.console),
      new Adc(cpu, io),
      new Spi(cpu, io),
      new Twi(cpu, io),
      new NotSimulated(cpu, program),
    ];
    this.events = this.all.flatMap((peripheral) => peripheral.events);
    this.clocks = new Clocks(cpu, io, this.all, this.events);
    setResetValues(cpu, io);
  }

  get warnings(): Warning[] {
    return this.all.flatMap((peripheral) => peripheral.warnings?.() ?? []);
  }

  /** Makes this moment cycle 0, with every event as far off as it was. */
  restartClock(): void {
    const { cpu } = this;
    for (const peripheral of this.all) peripheral.rewindClock?.(cpu.cycles);
    for (let due = cpu.firstEvent; due; due = due.next) due.cycles -= cpu.cycles;
    cpu.cycles = 0;
  }

  snapshot(): PeripheralsSnapshot {
    const clock = [];
    for (let due = this.cpu.firstEvent; due; due = due.next) {
      clock.push({ event: this.events.indexOf(due.callback), cycle: due.cycles });
    }
    this.lastStates = this.all.map((peripheral, i) => stateOf(peripheral, this.lastStates[i]));
    const { stopped } = this.clocks;
    return { states: this.lastStates, clock, interrupts: this.cpu.waitingInterrupts, stopped };
  }

  restore({ states, clock, interrupts, stopped }: PeripheralsSnapshot): void {
    const { cpu } = this;
    this.all.forEach((peripheral, i) => Object.assign(peripheral, states[i]));
    cpu.waitingInterrupts = interrupts;
    this.clocks.stopped = stopped;
    cpu.firstEvent = null;
    for (const { event, cycle } of clock.toReversed()) {
      cpu.firstEvent = { cycles: cycle, callback: this.events[event], next: cpu.firstEvent };
    }
    for (const peripheral of this.all) peripheral.restored?.();
  }
}
