/** Calling a program's entry points: which it has, how a call is set up, and whether it was right. */
import type { Chip } from '../avr/chips';
import { findAddress, type Program } from '../avr/program';
import { equalBytes } from '../bytes';
import { InputError, quoted } from '../errors';
import { FunctionCall } from '../measure/function-call';
import type { Start } from '../measure/launch';
import type { HostAnswer } from './host';
import { eepromContents, initialContents, isOutput, keyPlaceOf, operationOf } from './operations';
import type { Buffers, Operation, OperationName } from './operations';
import type { Scheme } from './scheme';

/** Those of its scheme's operations whose symbol the program has. */
export function operationsIn(program: Program, scheme: Scheme): Operation[] {
  return scheme.operations
    .map((name) => operationOf(scheme, name, program.keyPlace))
    .filter(({ symbol }) => findAddress(program, symbol) !== undefined);
}

/** Refuses one that the program lacks, and says what it has instead. */
export function operationIn(program: Program, scheme: Scheme, name: OperationName): Operation {
  const present = operationsIn(program, scheme);
  const operation = present.find((candidate) => candidate.name === name);
  if (operation) return operation;
  const why = program.elf.symbols.length === 0 ? ', as it has no symbols' : '';
  const lack = scheme.operations.includes(name)
    ? `${program.name} has no function ${quoted(operationOf(scheme, name).symbol)}${why}.`
    : `${scheme.label} has no operation ${name}.`;
  const instead =
    present.length > 0
      ? `It can run ${present.map((other) => `--op ${other.name}`).join(', ')}.`
      : '"threebears profile" measures any program.';
  throw new InputError(`${lack} ${instead}`);
}

export function startOf(operation: Operation, inputs: Buffers): Start & { kind: 'call' } {
  return {
    kind: 'call',
    name: operation.symbol,
    args: initialContents(operation, inputs),
    eeprom: eepromContents(operation, inputs),
  };
}

/** Ready at its first instruction, with its buffers in SRAM and any stored key in EEPROM. */
export function callOperation(
  program: Program,
  operation: Operation,
  inputs: Buffers,
): FunctionCall {
  const { name, args, eeprom } = startOf(operation, inputs);
  return new FunctionCall(program, name, args, eeprom);
}

/** It returned the host's status and left its inputs alone. Outputs count only after a success. */
export function agreesWithHost(
  operation: Operation,
  inputs: Buffers,
  found: { readonly status: number; readonly contents: readonly Uint8Array[] },
  host: HostAnswer,
): boolean {
  return (
    found.status === host.status &&
    operation.arguments.every((argument, i) => {
      const { name, direction } = argument;
      if (direction === 'in') return equalBytes(found.contents[i], inputs[name]);
      if (host.status !== 0 || !isOutput(argument)) return true;
      return operation.agree(found.contents[i], host.outputs[name]);
    })
  );
}

export interface KeyStorage {
  readonly bytes: number;
  /** It does not depend on the clock, and is no part of any operation's cycles. */
  readonly writeMilliseconds: number;
}

export function storageOn({ io }: Chip, bytes: number): KeyStorage {
  return { bytes, writeMilliseconds: Math.round(bytes * io.eepromWriteMs * 10) / 10 };
}

/** What it takes to store a public key in EEPROM. Undefined if the program reads it from SRAM. */
export function keyStorageOf(
  { chip, keyPlace }: Pick<Program, 'chip' | 'keyPlace'>,
  scheme: Scheme,
): KeyStorage | undefined {
  return keyPlaceOf(scheme, keyPlace) === 'eeprom' ? storageOn(chip, scheme.bytes.pk) : undefined;
}
