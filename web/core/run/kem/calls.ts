/** Calling a program's entry points: which it has, how a call is set up, and whether it was right. */
import { symbolNamed } from '../../program/names';
import { findAddress, type Program } from '../../program/program';
import { equalBytes } from '../../base/bytes';
import { InputError, quoted } from '../../base/errors';
import type { BufferArgument, Call } from '../call';
import type { Run } from '../run';
import type { HostAnswer } from './host';
import { describeRandomised, namespaceOf, requireOneNamespace } from './namespaces';
import {
  eepromContents,
  initialContents,
  isInput,
  isKemOperation,
  isOutput,
  operationOf,
  type Buffers,
  type Operation,
  type OperationName,
} from './operations';
import type { Scheme } from './scheme';

/** Every argument of an entry point is a pointer with a name. */
export interface EntryCall extends Call {
  readonly args: readonly (BufferArgument & { readonly name: string })[];
}

/** What a program calls an entry point. A kernel may have the prefix that the KEM has. */
function symbolIn(program: Program, { name, symbol }: Operation): string | undefined {
  const namespace = namespaceOf(program);
  if (isKemOperation(name)) return namespace?.symbols[name];
  const names = namespace ? [`${namespace.name}_${symbol}`, symbol] : [symbol];
  return names.find((candidate) => findAddress(program, candidate) !== undefined);
}

/** Those of its scheme's operations that the program has, each with the program's own symbol. */
export function operationsIn(program: Program, scheme: Scheme): Operation[] {
  return scheme.operations.flatMap((name) => {
    const operation = operationOf(scheme, name, program.keyPlace);
    const symbol = symbolIn(program, operation);
    return symbol === undefined ? [] : { ...operation, symbol };
  });
}

/** The operation whose entry point has this symbol or readable name. */
export function operationCalled(
  program: Program,
  scheme: Scheme,
  name: string,
): Operation | undefined {
  const symbol = symbolNamed(program, name);
  return operationsIn(program, scheme).find((operation) => operation.symbol === symbol);
}

/** Refuses one that the program lacks, and says what it has instead. */
export function operationIn(program: Program, scheme: Scheme, name: OperationName): Operation {
  const present = operationsIn(program, scheme);
  const operation = present.find((candidate) => candidate.name === name);
  if (operation) return operation;
  if (isKemOperation(name)) requireOneNamespace(program);
  const randomised = isKemOperation(name) && name !== 'decaps' && describeRandomised(program);
  if (randomised) throw new InputError(randomised);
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

/** An output starts as zeros, which are no secret. */
export function callOf(operation: Operation, inputs: Buffers): EntryCall {
  const contents = initialContents(operation, inputs);
  return {
    name: operation.symbol,
    args: operation.arguments.map((argument, i) => {
      const { name, publicParts, port } = argument;
      if (port) return { name, kind: 'public', bytes: contents[i], port };
      const secret = isInput(argument) && publicParts?.at(0)?.bytes !== argument.bytes;
      return secret
        ? { name, kind: 'secret', bytes: contents[i], publicParts }
        : { name, kind: 'public', bytes: contents[i] };
    }),
    eeprom: eepromContents(operation, inputs),
  };
}

export interface Answer {
  /** What a KEM function has returned. Otherwise 0. */
  readonly status: number;
  /** What each argument points to. */
  readonly contents: readonly Uint8Array[];
}

export function answerOf(run: Run, operation: Operation): Answer {
  return {
    status: run.ending.stop === 'returned' && operation.returnsStatus ? run.returnValue : 0,
    contents: run.buffers.map((_, i) => run.read(i)),
  };
}

/** It returned the host's status and left its inputs alone. Outputs count only after a success. */
export function agreesWithHost(
  operation: Operation,
  inputs: Buffers,
  found: Answer,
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
