/** Which of the firmware's entry points a program has, and what is secret in a call of each. */
import { findAddress, type Program } from '../avr/program';
import type { HostBuild } from '../kem/host';
import {
  initialContents,
  operationOf,
  OPERATIONS,
  type Buffers,
  type Operation,
} from '../kem/operations';
import type { Scheme } from '../kem/schemes';
import { bytesFromSeed, completeInputs } from '../kem/seed';
import type { BufferArgument, CallArgument } from './arguments';

/** Every other input is secret. An output starts as zeros, which are not. */
const PUBLIC_INPUTS = ['pk', 'ct'];
const X25519_BYTES = 32;

export interface Call {
  readonly name: string;
  readonly args: readonly CallArgument[];
}

export interface EntryCall extends Call {
  readonly args: readonly (BufferArgument & { readonly name: string })[];
}

export function operationsIn(program: Program, scheme: Scheme): Operation[] {
  return OPERATIONS.map((name) => operationOf(scheme, name)).filter(
    ({ symbol }) => findAddress(program, symbol) !== undefined,
  );
}

export function entryCall(operation: Operation, inputs: Buffers): EntryCall {
  const contents = initialContents(operation, inputs);
  return {
    name: operation.symbol,
    args: operation.arguments.map(({ name, direction }, i) => ({
      name,
      kind: direction === 'out' || PUBLIC_INPUTS.includes(name) ? 'public' : 'secret',
      bytes: contents[i],
    })),
  };
}

/** It needs no host build: any 32 bytes are a scalar or a point. */
function x25519Call(seed: string): EntryCall {
  return {
    name: 'x25519',
    args: [
      { name: 'out', kind: 'public', bytes: new Uint8Array(X25519_BYTES) },
      { name: 'scalar', kind: 'secret', bytes: bytesFromSeed(seed, 'scalar', X25519_BYTES) },
      { name: 'point', kind: 'public', bytes: bytesFromSeed(seed, 'point', X25519_BYTES) },
    ],
  };
}

/** A call of each entry point that the program has, with the inputs that `run` would give it. */
export function entryCalls(program: Program, host: HostBuild, seed: string): EntryCall[] {
  const calls = operationsIn(program, host.scheme).map((operation) =>
    entryCall(operation, completeInputs(host, operation.name, seed)),
  );
  return findAddress(program, 'x25519') === undefined ? calls : [...calls, x25519Call(seed)];
}
