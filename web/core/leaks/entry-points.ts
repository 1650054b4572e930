/** What is secret in a call of each of the firmware's entry points. */
import { findAddress, type Program } from '../avr/program';
import { operationsIn, startOf } from '../kem/calls';
import type { HostBuild } from '../kem/host';
import { isInput, operationOf, type Buffers, type Operation } from '../kem/operations';
import { completeInputs } from '../kem/seed';
import type { BufferArgument, CallArgument } from './arguments';

export { operationsIn };

export interface Call {
  readonly name: string;
  readonly args: readonly CallArgument[];
  /** Public bytes, stored from EEPROM address 0. */
  readonly eeprom?: Uint8Array;
}

export interface EntryCall extends Call {
  readonly args: readonly (BufferArgument & { readonly name: string })[];
}

/** An output starts as zeros, which are no secret. */
export function entryCall(operation: Operation, inputs: Buffers): EntryCall {
  const { args, eeprom } = startOf(operation, inputs);
  return {
    name: operation.symbol,
    args: operation.arguments.map((argument, i) => {
      const { name, publicParts } = argument;
      const secret = isInput(argument) && publicParts?.at(0)?.bytes !== argument.bytes;
      return secret
        ? { name, kind: 'secret', bytes: args[i], publicParts }
        : { name, kind: 'public', bytes: args[i] };
    }),
    eeprom,
  };
}

/** A call of each entry point that the program has, with the inputs that `run` would give it. */
export function entryCalls(program: Program, host: HostBuild, seed: string): EntryCall[] {
  const operations = operationsIn(program, host.scheme);
  // Its inputs need no host build, so it can be checked whatever the scheme is taken to be.
  const x25519 = operationOf(host.scheme, 'x25519');
  const listed = host.scheme.operations.includes(x25519.name);
  if (!listed && findAddress(program, x25519.symbol) !== undefined) operations.push(x25519);
  return operations.map((operation) =>
    entryCall(operation, completeInputs(host, operation.name, seed)),
  );
}
