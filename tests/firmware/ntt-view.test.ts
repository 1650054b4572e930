import { describe, expect, it } from 'vitest';
import { fromLittleEndian } from '../../web/core/base/bytes';
import { recordOperation } from '../../web/core/run/history/recording';
import { residue } from '../../web/core/schemes/ml-kem/model/ntt';
import { finish } from '../../web/core/run/sliced';
import { nttOnChip } from '../../web/core/schemes/ml-kem/views/ntt/chip';
import { transformsOf } from '../../web/core/schemes/ml-kem/views/ntt/transforms';
import { sceneOnChip } from '../../web/core/schemes/scene';
import { applyMove } from '../../web/core/run/walk/moves';
import { chipSession } from '../../web/core/schemes/session';
import { recordSeeded } from '../support/recordings';

const keygen = recordSeeded('ml-kem-512', 'keygen');
const decaps = recordSeeded('ml-kem-512', 'decaps');

describe('the NTT view', () => {
  it('takes small noise to the secret that the private key holds', () => {
    const packed = fromLittleEndian(keygen.result.outputs.sk.subarray(0, 384));
    const secret = Array.from({ length: 256 }, (_, i) =>
      Number((packed >> BigInt(12 * i)) & 4095n),
    );
    const { input, live, layers, sentence } = nttOnChip(keygen, transformsOf(keygen)[0].end);
    expect(Math.max(...input.map(Math.abs))).toBe(3);
    expect(live.map(residue)).toEqual(secret);
    expect(layers[6].output).toEqual(live);
    expect(sentence).toContain('the NTT has turned s₀ into 128 pairs');
  });

  it('names each transform of a decapsulation, and finds all their layers right', () => {
    const transforms = transformsOf(decaps);
    expect(transforms.map(({ name, inverse }) => (inverse ? `→${name}` : name)).join(' ')).toBe(
      'u₀ u₁ →s·u y₀ y₁ →u′₀ →u′₁ →v′',
    );
    for (const { end } of transforms) {
      for (const layer of nttOnChip(decaps, end).layers) {
        expect(layer).toMatchObject({ progress: 'done', agrees: true });
      }
    }
  });

  it('names as many transforms as a larger set has', () => {
    const run = recordSeeded('ml-kem-768', 'encaps');
    const transforms = transformsOf(run);
    expect(transforms.map(({ name }) => name).join(' ')).toBe('y₀ y₁ y₂ u₀ u₁ u₂ v');
    expect(transforms.map(({ inverse }) => Number(inverse)).join('')).toBe('0001111');
    expect(nttOnChip(run, transforms[6].end).layers.every(({ agrees }) => agrees)).toBe(true);
  });

  it.each([0, 2])('steps through the layers and butterflies of transform %i', (index) => {
    const walk = chipSession(decaps).walk;
    const { start, end, inverse } = transformsOf(decaps)[index];
    let cursor = finish(applyMove(walk, { position: start, grain: 'phase' }, { kind: 'into' }));
    for (let layer = 1; layer < 7; layer++) {
      expect(nttOnChip(decaps, cursor.position).sentence).toContain(`Layer ${layer} of 7 is done`);
      cursor = finish(applyMove(walk, cursor, { kind: 'forward', steps: 1 }));
    }
    expect(cursor).toEqual({ position: end, grain: 'layer' });

    for (let n = 0, at = walk.next(start, 'butterfly'); n < 896; n++) {
      if (n % 43 === 0 || n === 895) {
        const { butterfly, layers, live } = nttOnChip(decaps, at);
        const { a, b, zeta, aIndex, bIndex, results = [] } = butterfly;
        expect(butterfly).toMatchObject({ layer: n >> 7, index: n % 128, agrees: true });
        expect(results).toEqual([live[aIndex], live[bIndex]]);
        expect(results.map(residue)).toEqual(
          (inverse ? [a + b, zeta * (b - a)] : [a + zeta * b, a - zeta * b]).map(residue),
        );
        const stored = layers[n >> 7].output.filter((value) => value !== undefined);
        expect(stored).toHaveLength(2 * ((n % 128) + 1));
        expect(nttOnChip(decaps, at - 10).butterfly.results).toBeUndefined();
      }
      at = walk.next(at, 'butterfly');
    }
  });

  it('gives the timeline its layers and butterflies', () => {
    const [{ start, end, layers }] = transformsOf(keygen);
    const lanes = new Map(chipSession(keygen).walk.lanes.map((lane) => [lane.name, lane]));
    expect(lanes.get('Layers')?.between(start, end)).toHaveLength(7);
    expect(lanes.get('Butterflies')?.between(layers[1].start, layers[1].end)).toHaveLength(128);
  });

  it('is what Auto shows during a transform alone, and rests between them', () => {
    const [{ start, end }] = transformsOf(keygen);
    const views = [0, start, end, end + 1000].map(
      (at) => sceneOnChip(keygen, at, 'auto').picture.view,
    );
    expect(views).toEqual(['protocol', 'ntt', 'ntt', 'protocol']);
    expect(nttOnChip(keygen, 0)).toEqual(nttOnChip(keygen, start));
    expect(nttOnChip(keygen, end + 1000)).toEqual(nttOnChip(keygen, end));
  });

  it('finds the layer in which a damaged ζ is used', () => {
    const { program, host } = keygen.firmware;
    const flash = program.flash.slice();
    const table = program.elf.symbols.find(({ name }) => name === 'mlkem_zetas')?.value ?? NaN;
    flash[table / 2 + 2 * 3] ^= 1; // the first ζ of layer 3
    const damaged = { program: { ...program, flash }, host };
    const run = finish(recordOperation(damaged, 'keygen', keygen.result.inputs));
    const [{ layers, end }] = transformsOf(run);
    const verdicts = nttOnChip(run, end).layers.map(({ agrees }) => agrees);
    expect(verdicts.indexOf(false)).toBe(2);
    expect(nttOnChip(run, layers[2].start + 40).butterfly.agrees).toBe(false);
  });
});
