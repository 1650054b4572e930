import type { Program } from '../../web/core/program/program';
import { Run } from '../../web/core/run/run';

/** A call with a pointer to each of `contents`, ready at its first instruction. */
export function startCall(
  program: Program,
  name: string,
  contents: readonly Uint8Array[],
  eeprom?: Uint8Array,
): Run {
  const args = contents.map((bytes) => ({ kind: 'public', bytes }) as const);
  return new Run(program, { name, args, eeprom });
}
