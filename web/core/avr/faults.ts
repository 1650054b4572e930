import { printable } from '../base/errors';
import { formatAddress } from '../base/format';
import { functionAt, type Program } from '../program/program';

export type FaultKind =
  | 'illegal-opcode'
  | 'unsupported-instruction'
  | 'memory-access'
  | 'jump-outside-program'
  | 'stack-overflow'
  | 'stack-underflow'
  | 'watchdog-reset';

export interface Fault {
  readonly kind: FaultKind;
  /** The byte address of the instruction at fault. */
  readonly pc: number;
  readonly message: string;
}

/** Leaves the instruction loop from inside avr8js. The machine turns it into a `Fault`. */
export class FaultSignal extends Error {
  constructor(
    readonly kind: FaultKind,
    message: string,
  ) {
    super(message);
  }
}

export function locateFault(signal: FaultSignal, program: Program, pc: number): Fault {
  const symbol = functionAt(program, pc);
  const place = symbol ? `${formatAddress(pc)} in ${printable(symbol.name)}` : formatAddress(pc);
  return { kind: signal.kind, pc, message: `${signal.message} (at ${place}).` };
}
