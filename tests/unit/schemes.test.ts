import { expect, it } from 'vitest';
import { schemeNamed } from '../../web/core/schemes/schemes';

it.each([
  ['babybear', 804, 917],
  ['mamabear', 1194, 1307],
  ['papabear', 1584, 1697],
])('%s has fields that cover its %i-byte key and %i-byte capsule', (name, pk, ct) => {
  for (const { bytes, fields } of [schemeNamed(name), schemeNamed(`${name}-ephem`)]) {
    expect(bytes).toMatchObject({ pk, ct });
    for (const message of ['pk', 'ct'] as const) {
      const ends = fields[message].map((field) => field.start + field.bytes);
      expect([...fields[message].map(({ start }) => start), bytes[message]]).toEqual([0, ...ends]);
    }
  }
});
