/** What the constant-time check follows when it is not told. */
import { findAddress, type Program } from '../avr/program';
import { callOf, operationsIn, type EntryCall } from '../kem/calls';
import type { HostBuild } from '../kem/host';
import { operationOf } from '../kem/operations';
import { completeInputs } from '../kem/seed';

/** A call of each entry point that the program has, with the inputs that `run` would give it. */
export function entryCalls(program: Program, host: HostBuild, seed: string): EntryCall[] {
  const operations = operationsIn(program, host.scheme);
  // Its inputs need no host build, so it can be checked whatever the scheme is taken to be.
  const x25519 = operationOf(host.scheme, 'x25519');
  const listed = host.scheme.operations.includes(x25519.name);
  if (!listed && findAddress(program, x25519.symbol) !== undefined) operations.push(x25519);
  return operations.map((operation) =>
    callOf(operation, completeInputs(host, operation.name, seed)),
  );
}
