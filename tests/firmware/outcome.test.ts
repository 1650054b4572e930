import { beforeAll, describe, expect, it } from 'vitest';
import { flipBits } from '../../web/core/base/bytes';
import { deliver, runExchange } from '../../web/core/run/kem/exchange';
import { BEARS_SCHEMES, bearsParameters } from '../../web/core/schemes/threebears/descriptor';
import {
  modelledOutcome,
  outcomeOf,
  sureErrorBits,
} from '../../web/core/schemes/threebears/outcome';
import type { ExchangeResults } from '../../web/core/run/kem/results';
import { encapsCoins, keygenCoins } from '../../web/core/run/kem/seed';
import { BearsModel } from '../../web/core/schemes/threebears/model/threebears';
import { image, runOnChip } from '../support/assets';

const WRONG_BITS = [40, 120, 200];

it.each(BEARS_SCHEMES)(
  'sureErrorBits inverts exactly that many message bits of $name',
  (scheme) => {
    const model = new BearsModel(scheme.parameters);
    const sk = keygenCoins(scheme, 'sure');
    const { ct } = model.encaps(model.keygen(sk), encapsCoins(scheme, 'sure'));
    for (const count of [0, 1, 2, 3]) {
      const received = model.receivedWord(sk, flipBits(ct, sureErrorBits(scheme, count)));
      const mask = WRONG_BITS.slice(0, count).reduce((sum, bit) => sum | (1n << BigInt(bit)), 0n);
      expect(received ^ model.receivedWord(sk, ct)).toBe(mask);
    }
  },
);

describe.each([
  { id: 'hs-bbear', cca: true, errorCounts: [0, 2] },
  { id: 'hs-bbear-eph', cca: false, errorCounts: [0, 1, 2, 3] },
])('the outcome on $id', ({ id, cca, errorCounts }) => {
  const firmware = image(id);
  const { scheme } = firmware.host;
  let clean: Required<ExchangeResults>;
  beforeAll(async () => {
    const inputs = { keygenCoins: keygenCoins(scheme, ''), encapsCoins: encapsCoins(scheme, '') };
    clean = (await runExchange(inputs, (op, buffers) =>
      runOnChip(firmware, op, buffers),
    )) as typeof clean;
  }, 120_000);

  it.each(errorCounts)('tells of %i errors', (count) => {
    const ct = deliver(clean.encaps.outputs.ct, { flips: sureErrorBits(scheme, count) });
    const decaps = count
      ? runOnChip(firmware, 'decaps', { ...clean.decaps.inputs, ct })
      : clean.decaps;
    expect(outcomeOf({ ...clean, decaps })).toEqual({
      secretsMatch: count <= (cca ? 0 : 2),
      altered: { pk: false, ct: count > 0 },
      wrongBits: WRONG_BITS.slice(0, count),
      messageRecovered: count <= 2,
      rejected: cca && count > 0,
    });
    const results = { ...clean, decaps };
    expect(modelledOutcome(bearsParameters(scheme), results)).toEqual(outcomeOf(results));
  });

  it('tells of an altered key', () => {
    const inputs = { pk: flipBits(clean.keygen.outputs.pk, [0]) };
    const outcome = outcomeOf({ ...clean, encaps: { ...clean.encaps, inputs } });
    expect(outcome?.altered).toEqual({ pk: true, ct: false });
  });

  it('is unknown before the end, after a fault and without probes', () => {
    expect(outcomeOf({ ...clean, decaps: undefined })).toBeUndefined();
    expect(outcomeOf({ ...clean, decaps: { ...clean.decaps, stop: 'fault' } })).toBeUndefined();
    expect(outcomeOf({ ...clean, decaps: { ...clean.decaps, probed: {} } })).toBeUndefined();
  });
});
