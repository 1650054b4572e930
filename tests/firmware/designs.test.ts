/** Designs built with our own assembler and linker, from what public/parts holds. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../web/core/base/errors';
import { lineTableOf } from '../../web/core/program/debug/lines';
import { flashDigest } from '../../web/core/program/debug/released-lines';
import type { Program } from '../../web/core/program/program';
import type { BuildChoices } from '../../web/core/run/blueprint';
import { linkDesign } from '../../web/core/run/build/link-design';
import { optionsOf } from '../../web/core/run/build/options';
import { planDesign } from '../../web/core/run/build/plan';
import { libraryOf } from '../../web/core/schemes/schemes';
import { image, LIBRARY, PAPER, ROOT } from '../support/assets';
import { built, like, SOURCES } from '../support/designs';

it('ships each assembly file as it is in firmware/', () => {
  const folder = join(ROOT, 'firmware');
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) =>
    /^(?!library|m4).*\.(s|inc)$/.test(path),
  );
  expect(SOURCES).toEqual(
    new Map(paths.map((path) => [path, readFileSync(join(folder, path), 'utf8')])),
  );
});

// tests/full has all the images.
it.each(PAPER)('links $id to the flash that avr-gcc gave', async ({ id, program }) => {
  expect(flashDigest((await linkDesign(like(id), LIBRARY)).program)).toBe(flashDigest(program));
});

it('keeps the lines of the C', async () => {
  const linesOf = (program: Program): unknown =>
    lineTableOf(program).linesByFile.get('threebears/kem.c');
  const expected = linesOf(image('me-bbear').program);
  expect(expected).toBeDefined();
  expect(linesOf((await linkDesign(like('me-bbear'), LIBRARY)).program)).toEqual(expected);
});

describe('choices', () => {
  it.each<[string, BuildChoices, string]>([
    ['me-bbear', { mac: 'hs', noise: 'stored' }, 'hs-bbear'],
    ['hs-bbear', { mac: 'karatsuba' }, 'karatsuba3-bbear'],
    ['karatsuba0-bbear', { karatsubaDepth: 4 }, 'karatsuba4-bbear'],
    ['hs-bbear', { mac: 'noise-table', keccak: 'fast' }, 'fast-bbear'],
    ['fast-bbear', { noise: 'packed' }, 'tiny-bbear-1284'],
    ['tiny-bbear-1284', { mcu: 'ATmega328P' }, 'tiny-bbear'],
    ['tiny-bbear', { mac: 'hs', mcu: 'atmega1284' }, 'keccak-fast-bbear'],
    ['fast-bbear', { scheme: 'ml-kem-512' }, 'ml-kem-512'],
  ])('make %s with %o into %s', async (base, choices, id) => {
    expect((await planDesign(like(base, choices), LIBRARY)).shipped?.id).toBe(id);
  });

  it.each<[string, BuildChoices, RegExp]>([
    ['me-bbear', { karatsubaDepth: 2 }, /"me" has no depth to choose/],
    ['hs-bbear', { karatsubaDepth: 2 }, /"hs" always has 3 levels/],
    ['me-bbear', { mac: 'karatsuba', karatsubaDepth: 5 }, /Choose from 0, 1, 2, 3, 4\./],
    [
      'me-bbear',
      { mac: 'hs', noise: 'packed' },
      /"streaming" and the memory schedule "packed" work only/,
    ],
    [
      'me-bbear',
      { mac: 'noise-table', noise: 'stored' },
      /"noise-table" and the memory schedule "digits"/,
    ],
    ['me-bbear', { mac: 'constructor' }, /no MAC "constructor"\. Choose from me, hs/],
    ['x25519', { keccak: 'fast' }, /has no Keccak to choose/],
    ['me-bbear', { mcu: 'atmega168' }, /needs 1,785 bytes of RAM .* has 1,024\./],
    [
      'tiny-bbear',
      { scheme: 'mamabear' },
      /needs 1,194 bytes of EEPROM, and the ATmega328P has 1,024\./,
    ],
  ])('say why %s with %o cannot work', async (base, choices, why) => {
    await expect(planDesign(like(base, choices), LIBRARY)).rejects.toThrow(why);
  });

  it.each(['karatsuba2-bbear', 'tiny-bbear', 'ml-kem-512'])(
    'from %s each lead where they say, or say why not',
    async (base) => {
      const options = await optionsOf(like(base), LIBRARY);
      expect(options.scheme.filter(({ chosen }) => chosen)).toHaveLength(1);
      for (const [field, list] of Object.entries(options)) {
        for (const { value, choices, whyNot } of list) {
          const plan = planDesign(like(base, choices), LIBRARY);
          if (whyNot) await expect(plan).rejects.toThrow(whyNot);
          else expect((await plan).variant).toHaveProperty(field, value);
        }
      }
    },
  );

  it('give the RAM that a design needs, when its stack does not fit', async () => {
    const { stackBytes, bufferBytes } = image('hs-bbear-eph').recorded.encaps;
    const needed = (stackBytes + bufferBytes + 2).toLocaleString('en-US');
    await expect(built(like('hs-bbear-eph', { mcu: 'atmega32u4' }))).rejects.toThrow(
      `Encapsulation needs ${needed} bytes of RAM, 1,785 of them for its inputs and outputs, and the ATmega32U4 has 2,560.`,
    );
  });
});

it('names a pack that is cut short', async () => {
  const library = libraryOf(async (path) => {
    const bytes = await LIBRARY.read(path);
    return path === 'parts/x25519.pack' ? bytes.subarray(0, 5000) : bytes;
  });
  await expect(linkDesign(like('x25519'), library)).rejects.toThrow(
    new InputError('parts/x25519.pack is truncated or damaged.'),
  );
});
