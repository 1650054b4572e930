import type { Program } from '../../web/core/program/program';
import { operationCalled } from '../../web/core/run/kem/calls';
import { Run } from '../../web/core/run/run';
import { SCHEMES } from '../../web/core/schemes/schemes';

/** A call with a pointer to each of `contents`, ready at its first instruction. */
export function startCall(
  program: Program,
  name: string,
  contents: readonly Uint8Array[],
  eeprom?: Uint8Array,
): Run {
  // Which arguments pass through the port does not depend on the scheme.
  const entry =
    program.keyPlace === 'port' ? operationCalled(program, SCHEMES[0], name) : undefined;
  const args = contents.map(
    (bytes, i) => ({ kind: 'public', bytes, port: entry?.arguments[i].port }) as const,
  );
  return new Run(program, { name, args, eeprom });
}
