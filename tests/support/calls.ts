import type { Machine } from '../../web/core/avr/machine';
import type { Program } from '../../web/core/program/program';
import { operationCalled } from '../../web/core/run/kem/calls';
import { FIRST_ARGUMENT_REGISTER } from '../../web/core/run/passing';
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

/** Passes a 16-bit number or pointer, before the function's first instruction. */
export function setArgument({ cpu }: Machine, index: number, value: number): void {
  cpu.dataView.setUint16(FIRST_ARGUMENT_REGISTER - 2 * index, value, true);
}
