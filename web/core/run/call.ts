/** A call of one function: its name, and what it is given. */
import type { Warning } from '../base/warning';

export const MAX_ARGUMENTS = 32;

export interface ByteRange {
  readonly start: number;
  readonly bytes: number;
}

/** A stretch of the data space, whose first 32 addresses are the registers. */
export interface NamedBuffer {
  readonly name: string;
  readonly address: number;
  readonly bytes: number;
  /** It is one of the program's own variables, and so part of static data. */
  readonly lent?: true;
  readonly gapBytes?: number;
}

/** A pointer to these bytes, or the bytes themselves. Only the constant-time check tells secret from public. */
export interface BufferArgument {
  readonly kind: 'secret' | 'public';
  readonly bytes: Uint8Array;
  /** A number, with its low byte first, or a struct. */
  readonly byValue?: boolean;
  /** What reports call it. Without one, the first argument is `arg1`. */
  readonly name?: string;
  /** Its name in the prototype, by which it can be lent a variable too. */
  readonly parameter?: string;
  /** What is public all the same in a secret buffer. */
  readonly publicParts?: readonly ByteRange[];
  /** How much is left free just before the buffer, to choose where it lies. */
  readonly gapBytes?: number;
  /** The bytes lie outside the chip, and come in or go out by its port. The pointer has no buffer. */
  readonly port?: 'in' | 'out';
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
  /** It takes `...`, so every argument goes on the stack. */
  readonly variadic?: boolean;
  /** Which junk fills the registers and memory that it is not given. Without any, they are mostly zero. */
  readonly junk?: number;
  /** It is called straight from reset, even if the program has a `main` to run to first. */
  readonly fromReset?: boolean;
  /** Why the arguments may not be those that the function expects. */
  readonly warnings?: readonly Warning[];
}

export function isPointer(
  argument: CallArgument,
): argument is BufferArgument & { readonly byValue?: false } {
  return argument.kind !== 'value' && !argument.byValue;
}

export function argumentName(argument: CallArgument, index: number): string {
  return (argument.kind === 'value' ? undefined : argument.name) ?? `arg${index + 1}`;
}

/** What an argument points to. A number points to nothing. */
export function contentsOf(argument: CallArgument): Uint8Array {
  return isPointer(argument) ? argument.bytes : new Uint8Array();
}

/** How much SRAM its buffer takes. */
export function roomFor(argument: CallArgument): number {
  return isPointer(argument) && !argument.port ? argument.bytes.length : 0;
}

/** An argument's number with its low byte first, or else the bytes that it points to. */
export function bytesOf(argument: CallArgument): Uint8Array {
  return argument.kind === 'value'
    ? Uint8Array.of(argument.value, argument.value >> 8)
    : argument.bytes;
}
