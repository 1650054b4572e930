/** What the constant-time check follows when it is not told. */
import { findAddress, type Program } from '../../program/program';
import { callOf, operationsIn, type EntryCall } from '../../run/kem/calls';
import type { HostBuild } from '../../run/kem/host';
import { KERNELS } from '../../schemes/schemes';
import { completeInputs } from '../../run/kem/seed';

/** A call of each entry point that the program has, with the inputs that `run` would give it. */
export function entryCalls(program: Program, host: HostBuild, seed: string): EntryCall[] {
  const own = operationsIn(program, host.scheme).map((operation) =>
    callOf(operation, completeInputs(host, operation.name, seed)),
  );
  // A kernel's inputs need no host build, so it can be checked whatever the scheme is taken to be.
  const others = KERNELS.filter(
    (kernel) =>
      !host.scheme.operations.includes(kernel.name) &&
      findAddress(program, kernel.symbol) !== undefined,
  );
  return [...own, ...others.map((kernel) => callOf(kernel, kernel.inputsFrom(seed)))];
}
