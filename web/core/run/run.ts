import { returnAddressBytes } from '../program/chips';
import { Machine } from '../avr/machine';
import { describeNoPort, hasPort } from '../avr/peripherals/port';
import { addressOf, findAddress, type Program } from '../program/program';
import { InputError } from '../base/errors';
import { formatCount } from '../base/format';
import { symbolNamed } from '../program/names';
import { mergeWarnings, type Warning } from '../base/warning';
import { sum } from '../base/numbers';
import { isPointer, type Call, type NamedBuffer } from './call';
import { drive, type Observer } from './drive';
import type { Ending } from './ending';
import { noteInputWait } from './input-wait';
import { fillWithJunk } from './junk';
import { lendingAdvice } from './lending';
import { FIRST_ARGUMENT_REGISTER, passArguments } from './passing';
import { returnedBy, type Returned } from './returned';
import type { Sliced } from './sliced';

/** Over ten times the longest operation of any image here. */
export const DEFAULT_MAX_CYCLES = 250_000_000;

/** C start-up clears and copies at most 16 KB, at a few cycles a byte. The rest is for constructors. */
const START_UP_CYCLES = 5_000_000;

export type { NamedBuffer, Returned };

/**
 * A program on a chip, ready at cycle 0. Without a call, it runs from reset. With one, the chip has
 * already run to `main`, the arguments are in place, and the run ends after the function's RET.
 */
export class Run {
  readonly machine: Machine;
  /** One for each argument. That of a number or an unused pointer has no bytes. */
  readonly buffers: readonly NamedBuffer[] = [];
  /** Where each argument's `bytes` lie: in its buffer, in registers (addresses 0 to 31) or on the stack. */
  readonly places: readonly NamedBuffer[] = [];
  /** Where each number or pointer itself lies. */
  readonly slots: readonly number[] = [];
  /** The stack in use is this minus SP. */
  readonly callerSp: number;
  /** The symbol of the function that is called. */
  readonly symbol: string | undefined;
  private readonly observers: Observer[] = [];

  constructor(
    readonly program: Program,
    private readonly call?: Call,
  ) {
    if (!call) {
      this.machine = new Machine(program);
      this.callerSp = program.stackTop;
      return;
    }
    this.symbol = symbolNamed(program, call.name);
    const entryBytes = addressOf(program, this.symbol);
    this.machine = runToMain(program, call);
    if (call.eeprom) storeInEeprom(this.machine, call.eeprom);
    connectPort(this.machine, call);
    const passed = passArguments(this.machine, call);
    ({ buffers: this.buffers, places: this.places, slots: this.slots } = passed);
    this.callerSp = this.machine.cpu.SP;
    enter(this.machine, entryBytes);
    if (call.junk !== undefined) fillWithJunk(this.machine, this, call.junk);
  }

  observe<Kind extends Observer>(observer: Kind): Kind {
    this.observers.push(observer);
    return observer;
  }

  /** Runs to its end, or to `maxCycles`. A run that has reached one limit can go on to a later one. */
  *until(maxCycles: number, doing = 'Running'): Sliced<Ending> {
    yield* this.showing(maxCycles, () => ({ doing, cycles: this.cycles }));
    yield* noteInputWait(this.machine, doing);
    return this.ending;
  }

  /** The same, with progress of the caller's own. */
  showing<Shown>(maxCycles: number, progress: () => Shown): Sliced<void, Shown> {
    return drive(this.machine, maxCycles, this.observers, progress);
  }

  get cycles(): number {
    return this.machine.cpu.cycles;
  }

  get ending(): Ending {
    const { stop } = this.machine;
    const fault = stop?.reason === 'fault' ? stop.fault : undefined;
    return { stop: stop?.reason ?? 'cycle-limit', fault, cycles: this.cycles };
  }

  /** The most stack used so far, with the return address. */
  get stackBytes(): number {
    return this.machine.stack.deepest;
  }

  /** The RAM that the caller's buffers add. Those that are lent are static data already. */
  get bufferBytes(): number {
    return sum(this.buffers.map(({ bytes, lent }) => (lent ? 0 : bytes)));
  }

  /** The `int` in r25:r24. */
  get returnValue(): number {
    return this.machine.cpu.dataView.getInt16(FIRST_ARGUMENT_REGISTER, true);
  }

  /** Undefined unless a function has returned, with a value. */
  get returned(): Returned | undefined {
    const { program, symbol, machine } = this;
    if (symbol === undefined || machine.stop?.reason !== 'returned') return undefined;
    return returnedBy(program, symbol, machine.cpu.data);
  }

  /** What the figures so far may miss: the machine's reasons and the call's. */
  get warnings(): Warning[] {
    const { program, call, machine, ending } = this;
    const message = call && ending.fault?.kind === 'stack-overflow' && lendingAdvice(program, call);
    const advice = message ? [{ kind: 'buffers-take-room', message }] : [];
    return mergeWarnings(machine.warnings, call?.warnings ?? [], advice);
  }

  /** A copy of what argument `index` points to now, or of what has gone out by the port in its place. */
  read(index: number): Uint8Array {
    const argument = this.call?.args[index];
    if (argument && isPointer(argument) && argument.port) {
      const { output } = this.machine.peripherals.port;
      // Like a buffer, an output that was never begun keeps what it started with.
      return Uint8Array.from(
        argument.port === 'out' && output.length > 0 ? output : argument.bytes,
      );
    }
    const { address, bytes } = this.buffers[index];
    return this.machine.cpu.data.slice(address, address + bytes);
  }
}

/** Does what a CALL from `main` would, and makes the function's first instruction cycle 0. */
function enter(machine: Machine, entryBytes: number): void {
  const { cpu, stack, program } = machine;
  const [callerSp, returnWords] = [cpu.SP, cpu.pc];
  for (let i = 0; i < returnAddressBytes(program.chip); i++) {
    cpu.data[cpu.SP--] = returnWords >> (8 * i);
  }
  stack.beginCall(callerSp);
  cpu.pc = entryBytes >> 1;
  machine.peripherals.restartClock();
  machine.onReturn(
    () => {
      if (cpu.SP === callerSp && cpu.pc === returnWords) machine.stop = { reason: 'returned' };
    },
    { fromSp: callerSp },
  );
}

function storeInEeprom({ program: { chip }, peripherals }: Machine, bytes: Uint8Array): void {
  if (bytes.length > chip.eepromBytes) {
    throw new InputError(
      `The key needs ${formatCount(bytes.length)} bytes of EEPROM, but the ${chip.label} has ${formatCount(chip.eepromBytes)}.`,
    );
  }
  const contents = peripherals.eeprom.contents.slice();
  contents.set(bytes);
  peripherals.eeprom.contents = contents;
}

function connectPort({ program: { chip }, peripherals }: Machine, { args }: Call): void {
  const [input, output] = ['in', 'out'].map(
    (way) => args.filter(isPointer).find(({ port }) => port === way)?.bytes,
  );
  if (!input && !output) return;
  if (!hasPort(chip.io)) throw new InputError(describeNoPort(chip));
  peripherals.port.connect(input ?? new Uint8Array(), output?.length ?? 0);
}

function runToMain(program: Program, { fromReset }: Call): Machine {
  const machine = new Machine(program);
  // Serial input is for the call, so it is held until that starts.
  machine.uart.connected = false;
  // Bare assembly has no start-up to run, so its functions are called straight from reset.
  if (fromReset || findAddress(program, 'main') === undefined) return machine;
  const mainWords = addressOf(program, 'main') >> 1;
  while (machine.cpu.pc !== mainWords) {
    const stop = machine.step();
    if (stop || machine.cpu.cycles > START_UP_CYCLES) {
      const why = stop?.reason === 'fault' ? `: ${stop.fault.message}` : '.';
      throw new InputError(`${program.name} never reaches main${why}`);
    }
  }
  return machine;
}
