import { findAddress, loadProgram, type Program } from '../avr/program';
import { InputError, quoted } from '../errors';
import { operationOf, OPERATIONS, type Operation } from '../kem/operations';
import { schemeNamed, type Scheme } from '../kem/schemes';
import type { Start } from '../measure/launch';
import { demanglerFor, type Demangle } from './demangle';
import { Profiler } from './profiler';
import type { RunSource } from './types';

/** The operation whose entry point has this name. */
export function operationCalled(scheme: Scheme, name: string): Operation | undefined {
  return OPERATIONS.map((op) => operationOf(scheme, op)).find(({ symbol }) => symbol === name);
}

/** A C++ function may be named as the tables show it, with or without its parameters. */
function symbolFor(program: Program, name: string, demangle: Demangle): string {
  if (findAddress(program, name) !== undefined) return name;
  const matches = [...new Set(program.functions.map((symbol) => symbol.name))].filter(
    (symbol) => demangle(symbol) === name || demangle(symbol).startsWith(`${name}(`),
  );
  if (matches.length <= 1) return matches.at(0) ?? name;
  const choices = matches.slice(0, 5).map((symbol) => quoted(symbol, 80));
  throw new InputError(`${quoted(name)} names several functions, such as ${choices.join(', ')}.`);
}

/** A profiler at cycle 0. */
export async function openProfiler(source: RunSource, maxCycles?: number): Promise<Profiler> {
  const program = loadProgram(source.bytes, source.name, source.mcu);
  const demangle = await demanglerFor(program);
  const scheme = source.scheme === undefined ? undefined : schemeNamed(source.scheme);
  const start: Start =
    source.start.kind === 'call'
      ? { ...source.start, name: symbolFor(program, source.start.name, demangle) }
      : source.start;
  const operation =
    scheme && start.kind === 'call' ? operationCalled(scheme, start.name) : undefined;
  return new Profiler(program, start, {
    maxCycles,
    demangle,
    values: source.values,
    phases: scheme?.phases,
    bufferNames: operation?.arguments.map(({ name }) => name),
  });
}
