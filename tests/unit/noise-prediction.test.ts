import { describe, expect, it } from 'vitest';
import { parseLink } from '../../web/ui/links/hash';
import { noiseLink } from '../../web/ui/noise/noise-link';
import { DIGITS, LAMBDA, N } from '../../web/core/schemes/threebears/model/field';
import { digitOfBit } from '../../web/core/schemes/threebears/model/threebears';
import { wilsonInterval } from '../../web/core/analysis/noise/comparison';
import {
  carryingDigits,
  DESIGNS,
  noiseVariance,
  productVariance,
} from '../../web/core/analysis/noise/designs';
import { noiseDigit, sumOfCopies } from '../../web/core/analysis/noise/distribution';
import { chanceOfMoreThan, predict } from '../../web/core/analysis/noise/prediction';
import { DRAFT_PRESETS } from '../../web/core/analysis/noise/presets';

const BABY = { dimension: 2, variance128: 80, fec: false, cca: false, roundingBits: 4 };

it.each([
  ['draft-babybear-cpa', -54],
  ['draft-mamabear-cpa', -57],
  ['draft-papabear-cpa', -56],
])("gives the draft's Table 8 failure rate for %s to within one bit", (id, reported) => {
  const preset = DRAFT_PRESETS.find((candidate) => candidate.id === id)!;
  expect(preset.reported?.failure).toBe(reported);
  expect(Math.abs(Math.log2(predict(preset.parameters).failure) - reported)).toBeLessThan(1);
});

it('convolves exactly, far into the tail', () => {
  // 300 steps of variance 1/2 are 600 fair coins, less 300.
  const sum = sumOfCopies(noiseDigit(64), 300);
  let ways = 1n;
  for (let tails = 0; tails <= 300; tails++) {
    expect(sum[300 - tails] / (Number(ways) / 2 ** 600)).toBeCloseTo(1, 10);
    ways = (ways * BigInt(600 - tails)) / BigInt(tails + 1);
  }
});

it('counts three or more errors without cancellation', () => {
  const p = 2 ** -100;
  expect(chanceOfMoreThan(2, [p, p, p, p]) / p ** 3).toBeCloseTo(4, 10);
  expect(chanceOfMoreThan(2, [0.5, 0.5, 0.5, 0.5])).toBe(5 / 16);
});

describe('the designs', () => {
  it.each([
    ['threebears', N, LAMBDA - 1n],
    ['unclarified', N, 1n],
    ['mersenne', 2n ** 3119n - 1n, 1n],
  ] as const)('%s folds a product as BigInt arithmetic does', (name, modulus, clarifier) => {
    const variances = new Array<number>(DIGITS).fill(0);
    for (let position = 0; position < 2 * DIGITS - 1; position++) {
      const terms = Math.min(position + 1, 2 * DIGITS - 1 - position);
      let folded = (clarifier << BigInt(10 * position)) % modulus;
      if (2n * folded > modulus) folded -= modulus;
      for (let digit = 0; folded !== 0n; digit++) {
        const weight = BigInt.asIntN(10, folded);
        variances[digit] += terms * Number(weight) ** 2;
        folded = (folded - weight) >> 10n;
      }
    }
    expect(variances.map((_, digit) => productVariance(DESIGNS[name], digit))).toEqual(variances);
  });

  it.each([false, true])('finds the digits that the scheme uses the quietest (fec: %s)', (fec) => {
    const used = Array.from({ length: fec ? 274 : 256 }, (_, bit) => digitOfBit(bit));
    expect(new Set(carryingDigits(DESIGNS.threebears, { ...BABY, fec }))).toEqual(new Set(used));
  });

  it('gives the variance of a sum of 2d products and one digit', () => {
    expect(noiseVariance(DESIGNS.threebears, BABY, 155)).toBe(4 * 468 * (5 / 8) ** 2 + 5 / 8);
  });

  it('makes each alternative fail more often', () => {
    const rates = Object.values(DESIGNS).map(
      (design) => predict({ ...BABY, variance128: 32 }, design).failure,
    );
    for (const rate of rates.slice(1)) expect(rate).toBeGreaterThan(1000 * rates[0]);
  });
});

it("gives Wilson's interval", () => {
  expect(wilsonInterval(10, 100)).toEqual([expect.closeTo(0.0552, 4), expect.closeTo(0.1744, 4)]);
  expect(wilsonInterval(0, 100)).toEqual([0, expect.closeTo(0.037, 4)]);
});

describe('links', () => {
  const read = (query: string) => noiseLink.read(new URLSearchParams(query));

  it('restore the view', () => {
    const { state, problems } = read(
      'view=melas&preset=draft-mamabear-cca&fec=1&exchanges=7&seed=a%26b&scale=linear&digit=3&flip=&clock=8',
    );
    expect(problems).toEqual([]);
    expect(state.parameters).toEqual({
      dimension: 3,
      variance128: 36,
      fec: true,
      cca: true,
      roundingBits: 4,
    });
    expect(noiseLink.read(parseLink(noiseLink.write(state)).values).state).toEqual(state);
  });

  it('hold the rounding only when it is not four bits, so that older ones stay as they are', () => {
    const { state } = read('v=1&d=2&variance=1&fec=0&cca=0&rounding=3');
    expect(state.parameters.roundingBits).toBe(3);
    expect(noiseLink.write(state)).toContain('rounding=3');
    expect(noiseLink.write(read('preset=babybear').state)).not.toContain('rounding');
  });

  it.each([
    ['d=5', 'from 1 to 4'],
    ['variance=4.5', 'from 1/32 to 4'],
    ['variance=0.3', 'a multiple of 1/32'],
    ['variance=1/0', 'from 1/32 to 4'],
    ['rounding=8', 'from 1 to 7'],
    ['rounding=0', 'from 1 to 7'],
    ['exchanges=0', 'from 1 to 1,000,000'],
    ['digit=312', 'from 0 to 311'],
    ['flip=274', 'from 0 to 273'],
    ['flip=1,2,3,4,5,6,7,8,9', 'At most 8'],
    ['preset=polar', 'is not one of babybear'],
  ])('refuse %s with the range', (query, range) => {
    expect(read(query)).toEqual({
      state: read('').state,
      problems: [expect.stringContaining(range)],
    });
  });
});
