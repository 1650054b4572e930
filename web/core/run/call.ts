/** A call of one function: its name, and what it is given. */

/** avr-gcc passes this many arguments in registers, from r25:r24 down to r9:r8. */
export const MAX_ARGUMENTS = 9;

export interface ByteRange {
  readonly start: number;
  readonly bytes: number;
}

/** A pointer to these bytes. Only the constant-time check tells secret from public. */
export interface BufferArgument {
  readonly kind: 'secret' | 'public';
  readonly bytes: Uint8Array;
  /** What reports call it. Without one, the first argument is `arg1`. */
  readonly name?: string;
  /** What is public all the same in a secret buffer. */
  readonly publicParts?: readonly ByteRange[];
}

/** A public number of up to 16 bits, such as a length. */
export interface ValueArgument {
  readonly kind: 'value';
  readonly value: number;
}

export type CallArgument = BufferArgument | ValueArgument;

export interface Call {
  /** A symbol, or a C++ function's readable name. */
  readonly name: string;
  readonly args: readonly CallArgument[];
  /** Public bytes that are stored from EEPROM address 0 first, at no cost in cycles. */
  readonly eeprom?: Uint8Array;
}

/** What an argument points to. A number points to nothing. */
export function contentsOf(argument: CallArgument): Uint8Array {
  return argument.kind === 'value' ? new Uint8Array() : argument.bytes;
}
