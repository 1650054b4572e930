import { describe, expect, it } from 'vitest';
import { toHex } from '../../web/core/base/bytes';
import { checkHostRecords, judgeRecords, recordInputs } from '../../web/core/run/kem/known-answers';
import { finish } from '../../web/core/run/sliced';
import { image, runOnChip } from '../support/assets';
import { DIFFIE_HELLMAN, HYBRID } from '../support/curve-kems';
import { EDGE_CASES, LOW_ORDER_CASES, RFC_CASES, seededCase } from '../support/x25519-cases';

const firmware = image('x25519');

it.each([
  RFC_CASES[0],
  ...EDGE_CASES.slice(0, 2),
  ...LOW_ORDER_CASES.slice(0, 2),
  seededCase('chip'),
])('x25519 is right on the chip for $what', ({ scalar, point, out }) => {
  const { outputs, cycles } = runOnChip(firmware, 'x25519', { scalar, point });
  expect(toHex(outputs.out)).toBe(toHex(out));
  expect(cycles).toBe(firmware.recorded.x25519?.cycles);
});

describe.each([
  ['x25519', DIFFIE_HELLMAN],
  ['hybrid-shared', HYBRID],
])("the digests of %s's scheme", (id, reference) => {
  const { host } = image(id);

  it('are those of the second composition', () => {
    const records = recordInputs(host.scheme, 100);
    const outputs = records.map(({ keygenCoins, encapsCoins }) => {
      const keygen = reference.keygen(keygenCoins);
      const encaps = reference.encaps(keygen.pk, encapsCoins);
      return { keygen, encaps, decaps: encaps };
    });
    expect(host.scheme.digests).toEqual({
      firstRecord: judgeRecords(records.slice(0, 1), outputs, '').digest,
      hundredRecords: judgeRecords(records, outputs, '').digest,
    });
  });

  it('are met on the host', () => {
    expect(finish(checkHostRecords(host)).passed).toBe(true);
  });
});
