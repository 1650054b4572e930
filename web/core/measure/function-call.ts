import { returnAddressBytes } from '../avr/chips';
import { Machine, type Stop } from '../avr/machine';
import { addressOf, findAddress, type Program } from '../avr/program';
import { InputError } from '../errors';
import { formatCount } from '../format';

/** C start-up clears and copies at most 16 KB, at a few cycles a byte. The rest is for constructors. */
const START_UP_CYCLES = 5_000_000;

/** avr-gcc passes its first pointer in r25:r24 and works down to r9:r8. */
const FIRST_ARGUMENT_REGISTER = 24;
const MAX_ARGUMENTS = 9;

/** Passes a 16-bit number or pointer, before the function's first instruction. */
export function setArgument({ cpu }: Machine, index: number, value: number): void {
  cpu.dataView.setUint16(FIRST_ARGUMENT_REGISTER - 2 * index, value, true);
}

/**
 * One call of a function whose arguments are all pointers, ready at its first instruction.
 * The chip has run from reset to `main`, and the buffers lie in the free SRAM from `_end` upward.
 * The machine's cycle counter starts at 0 and stops after the function's RET.
 */
export class FunctionCall {
  readonly machine: Machine;
  readonly buffers: readonly { readonly address: number; readonly bytes: number }[];
  /** SP before the return address was pushed. */
  readonly callerSp: number;

  /** `eeprom` is stored from address 0, at no cost in cycles. */
  constructor(
    program: Program,
    functionName: string,
    contents: readonly Uint8Array[],
    eeprom?: Uint8Array,
  ) {
    const entryBytes = addressOf(program, functionName);
    if (contents.length > MAX_ARGUMENTS) {
      throw new InputError(`A function can be given at most ${MAX_ARGUMENTS} buffers.`);
    }
    const machine = runToMain(program);
    const { cpu, stack } = machine;
    this.machine = machine;
    this.callerSp = cpu.SP;
    if (eeprom) storeInEeprom(machine, eeprom);

    const needed = contents.reduce((sum, buffer) => sum + buffer.length, 0);
    const free = cpu.SP + 1 - returnAddressBytes(program.chip) - program.freeRamStart;
    if (needed > free) {
      throw new InputError(
        `The buffers of ${functionName} need ${formatCount(needed)} bytes, but the ${program.chip.label} has ${formatCount(free)} free.`,
      );
    }
    this.buffers = contents.map((buffer, i) => {
      const address = stack.floor;
      cpu.data.set(buffer, address);
      setArgument(machine, i, address);
      stack.floor += buffer.length;
      return { address, bytes: buffer.length };
    });

    const returnWords = cpu.pc;
    for (let i = 0; i < returnAddressBytes(program.chip); i++) {
      cpu.data[cpu.SP--] = returnWords >> (8 * i);
    }
    stack.lowest = cpu.SP;
    cpu.pc = entryBytes >> 1;
    stack.takeLowestOfLate();
    machine.peripherals.restartClock();
    machine.onReturn(() => {
      if (cpu.SP === this.callerSp && cpu.pc === returnWords) machine.stop = { reason: 'returned' };
    });
  }

  get cycles(): number {
    return this.machine.cpu.cycles;
  }

  /** The most stack used so far, with the return address. */
  get stackBytes(): number {
    return this.callerSp - this.machine.stack.lowest;
  }

  /** The `int` in r25:r24. */
  get returnValue(): number {
    return this.machine.cpu.dataView.getInt16(FIRST_ARGUMENT_REGISTER, true);
  }

  /** A copy of what argument `index` points to now. */
  read(index: number): Uint8Array {
    const { address, bytes } = this.buffers[index];
    return this.machine.cpu.data.slice(address, address + bytes);
  }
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

function runToMain(program: Program): Machine {
  const machine = new Machine(program);
  // Bare assembly has no start-up to run, so its functions are called straight from reset.
  if (findAddress(program, 'main') === undefined) return machine;
  const mainWords = addressOf(program, 'main') >> 1;
  while (machine.cpu.pc !== mainWords) {
    const stop = machine.step();
    if (stop || machine.cpu.cycles > START_UP_CYCLES) {
      throw new InputError(`${program.name} never reaches main${describeStop(stop)}`);
    }
  }
  return machine;
}

function describeStop(stop: Stop | undefined): string {
  return stop?.reason === 'fault' ? `: ${stop.fault.message}` : '.';
}
