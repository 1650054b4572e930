import { describe, expect, it } from 'vitest';
import { assetsIn } from '../../web/node/files';
import { flipBits } from '../../web/core/base/bytes';
import { hostPath } from '../../web/core/run/catalogue';
import { explainOutcome } from '../../web/core/schemes/threebears/explain-outcome';
import { BABYBEAR_NO_FEC, threeBears } from '../../web/core/schemes/threebears/descriptor';
import { HostBuild } from '../../web/core/run/kem/host';
import {
  checkHostRecords,
  judgeRecords,
  recordInputs,
  runRecordOnHost,
} from '../../web/core/run/kem/known-answers';
import { sureErrorBits } from '../../web/core/schemes/threebears/outcome';
import { BearsModel, wordBitsOf } from '../../web/core/schemes/threebears/model/threebears';
import { estimatesOf, placeOf, predictedRates } from '../../web/core/analysis/noise/comparison';
import { capsuleBytes, DESIGNS, noiseVariance } from '../../web/core/analysis/noise/designs';
import { centred } from '../../web/core/analysis/noise/distribution';
import { LAB_MODULE, LabHost } from '../../web/core/analysis/noise/lab-host';
import { decodeWithFlips } from '../../web/core/analysis/noise/melas-playground';
import type { LabParameters } from '../../web/core/analysis/noise/parameters';
import { isMisread, predict, predictOffsets } from '../../web/core/analysis/noise/prediction';
import { DRAFT_PRESETS, ROUND_2_PRESETS } from '../../web/core/analysis/noise/presets';
import { Trial } from '../../web/core/analysis/noise/trial';
import { finish } from '../../web/core/run/sliced';
import { image, PUBLIC } from '../support/assets';
import { DIGESTS } from '../support/published';

const read = assetsIn(PUBLIC);
const lab = await LabHost.load(read);
const wasm = Uint8Array.from(await read(hostPath(LAB_MODULE)));

/** The lab's module has the usual entry points too, so it can stand in for any host build. */
async function labAsHost(parameters: LabParameters): Promise<HostBuild> {
  const { exports } = (await WebAssembly.instantiate(wasm)).instance;
  const { dimension, variance128, fec, cca, roundingBits } = parameters;
  (exports.lab_configure as (...values: number[]) => number)(
    dimension,
    variance128,
    +fec,
    +cca,
    roundingBits,
  );
  return Reflect.construct(HostBuild, [threeBears('lab', 'Lab', parameters), exports]) as HostBuild;
}

it.each(ROUND_2_PRESETS)('gives the published digest of $id', async ({ id, parameters }) => {
  const host = await labAsHost(parameters);
  const records = recordInputs(host.scheme, 1);
  const outputs = [runRecordOnHost(host, records[0])];
  expect(judgeRecords(records, outputs, DIGESTS[id].firstRecord).passed).toBe(true);
});

it.each(DRAFT_PRESETS)('agrees with the BigInt model on $id', async ({ parameters }) => {
  const host = await labAsHost(parameters);
  const [record] = recordInputs(host.scheme, 1);
  const model = new BearsModel(parameters);
  const pk = model.keygen(record.keygenCoins);
  const encaps = model.encaps(pk, record.encapsCoins);
  expect(runRecordOnHost(host, record)).toMatchObject({
    keygen: { pk },
    encaps,
    decaps: { ss: encaps.ss },
  });
});

it('refuses parameters outside the range', () => {
  const run =
    (dimension: number, variance128: number, roundingBits = 4) =>
    () =>
      lab.exchange(
        { dimension, variance128, fec: true, cca: true, roundingBits },
        new Uint8Array(72),
      );
  expect(run(5, 64)).toThrow('from 1 to 4');
  for (const bits of [0, 2.5, 8]) expect(run(2, 64, bits)).toThrow('from 1 to 7');
  expect(run(2, 516)).toThrow('from 1/32 to 4');
});

describe('real exchanges with the plain sampler', () => {
  const parameters = { dimension: 2, variance128: 240, fec: false, cca: false, roundingBits: 4 };
  const tally = finish(new Trial(lab, parameters, 'test').runTo(1000));
  const digits = tally.exchanges * wordBitsOf(parameters);
  const misread = (values: Float64Array): number =>
    values.reduce((sum, value, index) => sum + (isMisread(centred(index)) ? value : 0), 0);

  it('misread exactly the bits whose offsets are past the margin', () => {
    expect(tally.failures).toBeGreaterThan(50);
    expect(tally.failures).toBe(tally.anyWrong);
    expect(misread(tally.offsets)).toBe(tally.wrongBits);
  });

  it('fail as often as predicted', () => {
    const predicted = predictedRates(predict(parameters), parameters);
    const counted = estimatesOf(tally, parameters);
    expect(placeOf(predicted.bits, counted.bits)).toBe('inside');
    expect(placeOf(predicted.failures, counted.failures)).toBe('inside');
    expect(misread(predictOffsets(parameters)) / predicted.bits).toBeCloseTo(1, 9);
  });

  it('follow the predicted distribution', () => {
    let gap = 0;
    for (const [index, p] of predictOffsets(parameters).entries()) {
      gap += tally.offsets[index] / digits - p;
      expect(Math.abs(gap)).toBeLessThan(2 / Math.sqrt(digits));
    }
  });

  it('have the predicted variance in each eighth of the digits', () => {
    for (let start = 0; start < 312; start += 39) {
      const ratios = tally.noiseSquared
        .slice(start, start + 39)
        .map(
          (sum, i) =>
            sum / tally.exchanges / noiseVariance(DESIGNS.threebears, parameters, start + i),
        );
      expect(ratios.reduce((sum, ratio) => sum + ratio) / 39).toBeCloseTo(1, 1);
    }
  });

  it('are mended by the Melas code, under CCA too', () => {
    const mended = finish(
      new Trial(lab, { ...parameters, fec: true, cca: true }, 'test').runTo(100),
    );
    expect(mended.failures).toBeLessThan(mended.anyWrong / 4);
  });
});

describe('other roundings', () => {
  // 780 bytes of vector, and 274 or 256 digits of so many bits, rounded up to bytes.
  it.each([
    [1, true, 815],
    [2, false, 844],
    [3, true, 883],
    [5, true, 952],
    [6, false, 972],
    [7, true, 1020],
  ])('with %i bits agree with the BigInt model (code: %s)', async (roundingBits, fec, bytes) => {
    const parameters = { dimension: 2, variance128: 72, fec, cca: fec, roundingBits };
    const [host, model] = [await labAsHost(parameters), new BearsModel(parameters)];
    const [record] = recordInputs(host.scheme, 1);
    const { keygen, encaps } = runRecordOnHost(host, record);
    expect(keygen.pk).toEqual(model.keygen(record.keygenCoins));
    expect(encaps).toEqual(model.encaps(keygen.pk, record.encapsCoins));
    expect([encaps.ct.length, capsuleBytes(DESIGNS.threebears, parameters)]).toEqual([
      bytes,
      bytes,
    ]);
    // The last bit is a rounded digit's top one, or else padding, which CCA must refuse too.
    for (const ct of [encaps.ct, flipBits(encaps.ct, [8 * bytes - 1])]) {
      expect(host.run('decaps', { sk: keygen.sk, ct }).ss).toEqual(model.decaps(keygen.sk, ct));
    }
  });

  const exchanges = Number(process.env.NOISE_EXCHANGES ?? 150);
  it.each([
    [1, 32],
    [2, 160],
    [3, 240],
    [7, 288],
  ])('with %i bits misread as many bits as predicted', (roundingBits, variance128) => {
    const parameters = { dimension: 2, variance128, fec: false, cca: false, roundingBits };
    const tally = finish(new Trial(lab, parameters, 'rounding').runTo(exchanges));
    const { bits } = estimatesOf(tally, parameters);
    const predictedWith = (kept: number): number =>
      predictedRates(predict({ ...parameters, roundingBits: kept }), parameters).bits;
    expect(placeOf(predictedWith(roundingBits), bits)).toBe('inside');
    // The count can tell this rounding from ThreeBears' own, unless both are fine.
    if (roundingBits < 3) expect(placeOf(predictedWith(4), bits)).toBe('below');
    const pastMargin = tally.offsets.filter((_, index) => isMisread(centred(index)));
    expect(pastMargin.reduce((sum, count) => sum + count)).toBe(tally.wrongBits);
  });
});

describe('the Melas playground', () => {
  it.each([[[]], [[0]], [[273]], [[40, 200]], [[255, 256]]])('locates %j', (flips: number[]) => {
    expect(decodeWithFlips(lab, 'test', flips)).toMatchObject({
      located: flips,
      leftWrong: [],
      agrees: true,
    });
  });

  it('shows three errors that pass for two, and three that do not', () => {
    const decodings = Array.from({ length: 12 }, (_, bit) =>
      decodeWithFlips(lab, 'test', [bit, 40, 200]),
    );
    expect(new Set(decodings.map(({ agrees }) => agrees))).toEqual(new Set([true, undefined]));
    expect(decodings.every(({ leftWrong }) => leftWrong.length > 0)).toBe(true);
  });
});

describe('BabyBear without error correction', () => {
  const { host, program } = image('hs-bbear-no-fec');

  it('has 256 nibbles, no Melas code, and the digests that the model gave', () => {
    expect(host.scheme.bytes.ct).toBe(2 * 390 + 128);
    expect(program.elf.symbols.filter(({ name }) => name.startsWith('melas'))).toEqual([]);
    expect(finish(checkHostRecords(host)).passed).toBe(true);
  });

  it('loses the secret to one sure error, and says that nothing mends it', async () => {
    for (const cca of [true, false]) {
      const parameters = { ...BABYBEAR_NO_FEC.parameters, fec: false, cca, roundingBits: 4 };
      const set = await labAsHost(parameters);
      const { keygen, encaps } = runRecordOnHost(set, recordInputs(set.scheme, 1)[0]);
      const ct = flipBits(encaps.ct, sureErrorBits(set.scheme, 1));
      expect(set.run('decaps', { sk: keygen.sk, ct }).ss).not.toEqual(encaps.ss);
      const altered = { pk: false, ct: true };
      const outcome = { secretsMatch: false, altered, wrongBits: [40], messageRecovered: false };
      const { why } = explainOutcome({ ...outcome, rejected: cca }, parameters);
      expect(why).toContain('1 of the 256 bits, and this scheme has no code to mend any.');
    }
  });
});
