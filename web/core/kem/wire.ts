import type { Field } from './schemes';

/** Where a message's bit lies, in the scheme's own terms: "bit 7 of digit 97 of B₁". */
export function describeBit(fields: readonly Field[], bit: number): string {
  const field = fields.findLast(({ start }) => 8 * start <= bit) ?? fields[0];
  const { name, bits } = field.unit;
  const offset = bit - 8 * field.start;
  const owner = field.label.startsWith(name) ? '' : ` of ${field.label}`;
  return `bit ${offset % bits} of ${name} ${Math.floor(offset / bits)}${owner}`;
}
