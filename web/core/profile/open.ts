import { loadProgram, type KeyPlace } from '../avr/program';
import { callOf } from '../kem/calls';
import type { Buffers } from '../kem/operation-names';
import { operationOf, type Operation } from '../kem/operations';
import { schemeNamed, type Scheme } from '../kem/schemes';
import { contentsOf, type CallArgument } from '../run/call';
import { Run } from '../run/run';
import { demanglerFor } from './demangle';
import { withReadableNames } from './names';
import { Profiler } from './profiler';
import type { RunSource, Start } from './types';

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
export async function openProfiler(source: RunSource): Promise<Profiler> {
  const program = await withReadableNames(loadProgram(source.bytes, source.name, source.mcu));
  const scheme = source.scheme === undefined ? undefined : schemeNamed(source.scheme);
  const { start, values } = source;
  const names =
    scheme && start.kind === 'call' ? operationCalled(scheme, start.name)?.arguments : undefined;
  const call =
    start.kind === 'reset'
      ? undefined
      : {
          ...start,
          args: start.args.map((bytes, i): CallArgument =>
            values?.[i] === undefined
              ? { kind: 'public', bytes, name: names?.at(i)?.name }
              : { kind: 'value', value: values[i] },
          ),
        };
  return new Profiler(new Run(program, call), {
    demangle: await demanglerFor(program),
    phases: scheme?.phases,
  });
}

export function startOf(operation: Operation, inputs: Buffers): Start {
  const { name, args, eeprom } = callOf(operation, inputs);
  return { kind: 'call', name, args: args.map(contentsOf), eeprom };
}
