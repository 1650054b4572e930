import type { Field } from './scheme';

export function fieldOfBit(fields: readonly Field[], bit: number): Field {
  return fields.findLast(({ start }) => 8 * start <= bit) ?? fields[0];
}

/** Where a message's bit lies, in the scheme's own terms: "bit 7 of digit 97 of B₁". */
export function describeBit(fields: readonly Field[], bit: number): string {
  const field = fieldOfBit(fields, bit);
  const { name, bits } = field.unit;
  const offset = bit - 8 * field.start;
  const owner = field.label.startsWith(name) ? '' : ` of ${field.label}`;
  return `bit ${offset % bits} of ${name} ${Math.floor(offset / bits)}${owner}`;
}
