import { loadProgram, type KeyPlace } from '../avr/program';
import { operationOf, type Operation } from '../kem/operations';
import { schemeNamed, type Scheme } from '../kem/schemes';
import type { Start } from '../measure/launch';
import { demanglerFor } from './demangle';
import { symbolNamed, withReadableNames } from './names';
import { Profiler } from './profiler';
import type { RunSource } from './types';

/** The operation whose entry point has this name. */
export function operationCalled(
  scheme: Scheme,
  name: string,
  keyPlace?: KeyPlace,
): Operation | undefined {
  return scheme.operations
    .map((op) => operationOf(scheme, op, keyPlace))
    .find(({ symbol }) => symbol === name);
}

/** A profiler at cycle 0. */
export async function openProfiler(source: RunSource, maxCycles?: number): Promise<Profiler> {
  const program = await withReadableNames(loadProgram(source.bytes, source.name, source.mcu));
  const demangle = await demanglerFor(program);
  const scheme = source.scheme === undefined ? undefined : schemeNamed(source.scheme);
  const start: Start =
    source.start.kind === 'call'
      ? { ...source.start, name: symbolNamed(program, source.start.name) }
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
