import { Machine } from '../avr/machine';
import type { Program } from '../avr/program';
import { FunctionCall } from './function-call';

export interface NamedBuffer {
  readonly name: string;
  readonly address: number;
  readonly bytes: number;
}

/** From reset, or one call of a function with a pointer to each of `args`. */
export type Start =
  | { readonly kind: 'reset' }
  | {
      readonly kind: 'call';
      readonly name: string;
      readonly args: readonly Uint8Array[];
      /** Stored from EEPROM address 0 first. */
      readonly eeprom?: Uint8Array;
    };

export interface Launch {
  /** At cycle 0. After a call, it stops as 'returned' when the function does. */
  readonly machine: Machine;
  /** The caller's buffers. */
  readonly buffers: NamedBuffer[];
  /** The stack in use is this minus SP. */
  readonly callerSp: number;
}

export function launch(program: Program, start: Start): Launch {
  if (start.kind === 'reset') {
    return { machine: new Machine(program), buffers: [], callerSp: program.chip.ramEnd };
  }
  const { machine, buffers, callerSp } = new FunctionCall(
    program,
    start.name,
    start.args,
    start.eeprom,
  );
  const named = buffers.map((buffer, i) => ({ name: `arg${i + 1}`, ...buffer }));
  return { machine, buffers: named, callerSp };
}
