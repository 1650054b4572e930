/** Calls a function while an interrupt is always pending, so that one follows every instruction. */
import type { CPU } from 'avr8js';
import { FLAG, returnAddressBytes, SREG } from '../../web/core/program/chips';
import type { Program } from '../../web/core/program/program';
import type { Run } from '../../web/core/run/run';
import { assemble } from './assemble';
import { startCall } from './calls';

/** The first vector after reset. The handler lies on the vectors after it, which no image uses. */
export const VECTOR_WORDS = 2;
const HANDLER = assemble('push r16; ldi r16, 0xa5; push r16; pop r16; pop r16; reti').words;
const HANDLER_PUSHES = 2;
/** Junk also goes this far below SP, as from a deeper handler that would take too long to run. */
const SCRIBBLE_BYTES = 64;

/** A `constant` one is pending again as soon as it is taken. */
export function raiseInterrupt(cpu: CPU, constant = false): void {
  const noRegisters = { enableRegister: 0, enableMask: 0, flagRegister: 0, flagMask: 0 };
  cpu.queueInterrupt({ address: VECTOR_WORDS, constant, ...noRegisters });
}

export interface InterruptedCall {
  readonly call: Run;
  readonly interrupts: number;
  /** The stack that the function used itself, if a handler sat right on its deepest point. */
  readonly ownStackBytes: number;
}

export function callInterrupted(
  program: Program,
  symbol: string,
  contents: readonly Uint8Array[],
  maxCycles: number,
  eeprom?: Uint8Array,
): InterruptedCall {
  const flash = program.flash.slice();
  flash.set(HANDLER, VECTOR_WORDS);
  const call = startCall({ ...program, flash }, symbol, contents, eeprom);
  const { machine } = call;
  const { cpu, stack } = machine;
  let interrupts = 0;
  machine.watch(2 * VECTOR_WORDS, () => {
    interrupts++;
    cpu.data.fill(0x5a, Math.max(stack.floor, cpu.SP - SCRIBBLE_BYTES), cpu.SP + 1);
  });
  cpu.data[SREG] |= FLAG.I;
  raiseInterrupt(cpu, true);
  machine.run(maxCycles);
  const handlerBytes = returnAddressBytes(program.chip) + HANDLER_PUSHES;
  return { call, interrupts, ownStackBytes: call.stackBytes - handlerBytes };
}
