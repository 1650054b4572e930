/** A simulated board on a serial line, with one of MicroKem's conversations at the PC's end. */
import type { Conversation, Stage } from '../../../firmware/library/extras/protocol.js';
import { EEPE } from '../avr/peripherals/eeprom';
import { cyclesIn, register } from '../avr/peripherals/peripheral';
import { UsartRegisters } from '../avr/peripherals/usart-registers';
import { InputError } from '../base/errors';
import type { Program } from '../program/program';
import type { Observer } from './drive';
import { Run } from './run';
import { STRIDE_CYCLES, type Sliced } from './sliced';

/** The line and the EEPROM are looked at this often, which is once a bit at 115,200 baud. */
const SAMPLE_CYCLES = 136;
const LONGEST_TALK_CYCLES = cyclesIn(10_000);

/** A moment counts once: for the EEPROM during a write, else for the line if a byte is on it. */
export type Use = 'computing' | 'line' | 'eeprom';

/** Bytes that followed each other on the line with no pause. */
export interface Burst {
  readonly from: 'board' | 'pc';
  /** When its first byte began. */
  readonly cycle: number;
  readonly bytes: number[];
}

export interface StageRecord {
  readonly stage: Stage;
  readonly bursts: Burst[];
  readonly cycles: Record<Use, number>;
}

/** Is shown what the PC is about to send, and gives what is to reach the board. */
export type Tap = (bytes: Uint8Array, stage: Stage) => Uint8Array;

/** A board from reset. The PC answers at once, so all the time is the board's and the line's. */
export class SerialLine implements Observer {
  readonly run: Run;
  /** Of the latest conversation, so far. */
  stages: StageRecord[] = [];
  private readonly usart: UsartRegisters;
  private readonly eepromControl: number;
  private heardBytes = 0;
  private sentBytes = 0;
  private sampledAt = 0;
  /** Goes on with the conversation, as far as the bytes that have arrived allow. */
  private proceed: (() => void) | undefined;

  constructor(program: Program, eeprom?: Uint8Array) {
    // A program keeps the serial input of its runs, so this one has a copy.
    this.run = new Run({ ...program });
    const { cpu, peripherals } = this.run.machine;
    const { io } = program.chip;
    if (eeprom) peripherals.eeprom.contents = eeprom;
    this.usart = new UsartRegisters(cpu, io, io.consoleUsart);
    this.eepromControl = register(io, 'EECR');
    this.run.observe(this);
  }

  get eeprom(): Uint8Array {
    return this.run.machine.peripherals.eeprom.contents;
  }

  /** As the program has set it. */
  get bitCycles(): number {
    return this.usart.bitCycles;
  }

  send(bytes: Uint8Array): void {
    this.run.machine.uart.send(bytes, this.run.cycles + 1);
    this.sentBytes += bytes.length;
  }

  *talk<Result>(
    conversation: Conversation<Result>,
    tap: Tap = (bytes) => bytes,
  ): Sliced<Result, readonly StageRecord[]> {
    const { run } = this;
    const { uart, program } = run.machine;
    const limit = run.cycles + LONGEST_TALK_CYCLES;
    let step = conversation.next();
    this.stages = [];
    this.proceed = () => {
      while (!step.done) {
        const { value } = step;
        let byte = 0;
        if (value.kind === 'stage') {
          const cycles = { computing: 0, line: 0, eeprom: 0 };
          this.stages.push({ stage: value.stage, bursts: [], cycles });
        } else if (value.kind === 'send') {
          const bytes = tap(value.bytes, this.current.stage);
          this.current.bursts.push({ from: 'pc', cycle: run.cycles, bytes: [...bytes] });
          this.send(bytes);
        } else if (this.heardBytes < uart.output.length - uart.framesComing) {
          byte = uart.output[this.heardBytes++];
          this.note(byte);
        } else {
          return;
        }
        step = conversation.next(byte);
      }
      this.proceed = undefined;
    };
    try {
      this.proceed();
      while (!step.done) {
        if (run.machine.stop || run.cycles >= limit) {
          const why = run.ending.fault?.message ?? `It fell silent at the ${this.current.stage}.`;
          throw new InputError(`${program.name} did not finish. ${why}`);
        }
        yield* run.showing(run.cycles + STRIDE_CYCLES, () => this.stages);
      }
      return step.value;
    } finally {
      this.proceed = undefined;
    }
  }

  beginStretch(): number {
    this.sampledAt = this.run.cycles;
    return this.proceed ? this.sampledAt + SAMPLE_CYCLES : Infinity;
  }

  endStretch(): void {
    if (!this.proceed) return;
    const { cpu, uart } = this.run.machine;
    const onLine = uart.framesComing > 0 || uart.sentBytes < this.sentBytes;
    const use = cpu.data[this.eepromControl] & EEPE ? 'eeprom' : onLine ? 'line' : 'computing';
    this.current.cycles[use] += cpu.cycles - this.sampledAt;
    this.proceed();
  }

  private get current(): StageRecord {
    return this.stages[this.stages.length - 1];
  }

  private note(byte: number): void {
    const { frameCycles } = this.usart;
    const { bursts } = this.current;
    const cycle = this.run.cycles - frameCycles;
    const last = bursts.at(-1);
    const follows =
      last?.from === 'board' && cycle < last.cycle + (last.bytes.length + 1) * frameCycles;
    if (follows) last.bytes.push(byte);
    else bursts.push({ from: 'board', cycle, bytes: [byte] });
  }
}
