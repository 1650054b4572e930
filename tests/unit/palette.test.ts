import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { contrast, distance, seenWith, VISIONS } from './colour-vision';

const CSS = readFileSync(new URL('../../web/ui/theme.css', import.meta.url), 'utf8');

/** Colours that one picture asks the reader to tell apart. */
const SHOWN_TOGETHER = [
  ['good', 'bad'],
  ['hashing', 'arithmetic'],
  ['operand-a', 'operand-b', 'result'],
  ['z0', 'z1', 'z2'],
  ['front', 'bad'],
];
const LEAST_DISTANCE = 20;

const TEXTS = ['ink', 'muted', ...SHOWN_TOGETHER.flat()];
const TEXT_ON: Record<string, string[]> = {
  page: TEXTS,
  surface: TEXTS,
  sunken: TEXTS,
  'good-wash': ['ink', 'muted', 'good'],
  'bad-wash': ['ink', 'muted', 'bad'],
  changed: ['ink'],
};
const WCAG_AA = 4.5;

function hexOf(name: string, theme: string) {
  const [, light, dark] = CSS.match(`--${name}: light-dark\\((#\\w{6}), (#\\w{6})\\)`)!;
  return theme === 'light' ? light : dark;
}

it('measures as WCAG and CIELAB define, and confuses red with green', () => {
  const [black, white] = ['#000000', '#ffffff'].map((hex) => seenWith(VISIONS.trichromacy, hex));
  expect(contrast(black, white)).toBeCloseTo(21);
  expect(distance(black, white)).toBeCloseTo(100);
  const [red, green] = ['#cc4444', '#558844'].map((hex) => seenWith(VISIONS.deuteranopia, hex));
  expect(distance(red, green)).toBeLessThan(LEAST_DISTANCE);
});

describe.each(['light', 'dark'])('the %s theme', (theme) => {
  describe.each(Object.entries(VISIONS))('with %s', (_, vision) => {
    const seen = (name: string) => seenWith(vision, hexOf(name, theme));

    it('keeps apart the colours that are shown together', () => {
      for (const group of SHOWN_TOGETHER)
        for (const [index, one] of group.entries())
          for (const other of group.slice(index + 1))
            expect
              .soft(distance(seen(one), seen(other)), `${one} and ${other}`)
              .toBeGreaterThanOrEqual(LEAST_DISTANCE);
    });

    it('keeps the contrast of text', () => {
      for (const [ground, texts] of Object.entries(TEXT_ON))
        for (const text of texts)
          expect
            .soft(contrast(seen(text), seen(ground)), `${text} on ${ground}`)
            .toBeGreaterThanOrEqual(WCAG_AA);
    });
  });
});
