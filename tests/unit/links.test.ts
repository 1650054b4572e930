import { describe, expect, it } from 'vitest';
import {
  parseOperand,
  presetOperands,
  presetsOf,
} from '../../web/core/schemes/threebears/operands';
import { REAL_SHAPE, TOY_SHAPE } from '../../web/core/schemes/threebears/model/shape';
import { exchangeLink } from '../../web/ui/exchange/exchange-link';
import { parseLink } from '../../web/ui/links/hash';
import { stepLink } from '../../web/ui/step/step-link';
import { IMAGES } from '../support/assets';
import { refusal } from '../support/refusal';

const readStep = (hash: string) => stepLink.read(parseLink(hash).values, IMAGES);

// Released links. They must open like this in every later release.
describe('links of format 1', () => {
  it('open an exchange', () => {
    const hash = `#/exchange?v=1&image=me-bbear-eph&seed=a+%26+b&flip-pk=3&flip-ct=6403,7&sk=${'0f'.repeat(40)}&clock=8&pace=chip`;
    const { state, problems } = exchangeLink.read(parseLink(hash).values, IMAGES);
    expect(problems).toEqual([]);
    expect(state).toMatchObject({
      image: { id: 'me-bbear-eph' },
      seed: 'a & b',
      flips: { pk: [3], ct: [6403, 7] },
      given: { sk: new Uint8Array(40).fill(15) },
      clockMHz: 8,
      paced: true,
    });
    expect(exchangeLink.write(state)).toBe(hash);
  });

  it('open a moment of a run', () => {
    const hash =
      '#/step?v=1&image=hs-bbear&seed=x&op=mac&operands=ones&a=255&cycle=1234&view=karatsuba&grain=node&drawer=1&break=threebears%2Fkem.c%3A40&break-line=6,9&watch=256';
    const { state, problems } = readStep(hash);
    expect(problems).toEqual([]);
    expect(state).toMatchObject({
      image: { id: 'hs-bbear' },
      op: 'mac',
      preset: 'ones',
      typed: { a: 255n },
      position: 1234,
      view: 'karatsuba',
      grain: 'node',
      drawer: true,
      breakpoints: { sourceLines: ['threebears/kem.c:40'], algorithmLines: [6, 9], bytes: [256] },
    });
    expect(stepLink.write(state)).toBe(hash);
  });

  it('keep their good values when others are bad', () => {
    const { state, problems } = readStep(
      '#/step?op=toy&cycle=-1&view=3d&b=1e99&a=999999999999999&r=7',
    );
    expect(problems).toHaveLength(4);
    expect(state).toMatchObject({ op: 'toy', position: 0, view: 'auto', typed: { r: 7n } });
  });

  it('are refused at once past the size limit', () => {
    expect(parseLink(`#/step?seed=${'x'.repeat(1e6)}`).problem).toContain('32,768 characters');
  });
});

describe('typed operands', () => {
  it.each([
    ['1,234 567', 1234567n],
    ['0xFF_ff', 65535n],
    ['dead\nbeef', 0xdeadbeefn],
    ['199999979999997', 2n * (10n ** 14n - 10n ** 7n - 1n) - 1n],
  ])('read %j', (text, value) => {
    expect(parseOperand(text, 'a', TOY_SHAPE)).toBe(value);
  });

  it.each([
    ['199999979999998', 'from 0 to 2N − 1 = 199,999,979,999,997'],
    ['-1', 'out of range'],
    ['1.5', 'must be a whole number'],
    ['1e9', 'must be a whole number'],
    ['', 'must be a whole number'],
    ['1'.repeat(5000), 'the limit is 4,096 characters'],
  ])('refuse case %#', (text, message) => {
    expect(refusal(() => parseOperand(text, 'a', TOY_SHAPE))).toContain(message);
  });

  it('have presets within range', () => {
    for (const shape of [REAL_SHAPE, TOY_SHAPE]) {
      const values = presetsOf(shape).flatMap((preset) =>
        Object.values(presetOperands(shape, preset, 'seed')),
      );
      expect(values.filter((value) => value < 0n || value >= 2n * shape.modulus)).toEqual([]);
    }
  });
});
