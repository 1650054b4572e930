import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { OPERATIONS } from '../../web/core/run/kem/operations';
import { KERNELS, SCHEMES } from '../../web/core/schemes/schemes';
import { IMAGES } from '../support/assets';

/** Each family's own folder, and what shows particular images on purpose. */
const MAY_NAME = [
  'web/core/schemes/',
  'web/lessons/',
  'web/scripts/',
  'web/ui/present/',
  'web/ui/step/Guide.tsx',
];

/** A screen may name the image that it opens with. */
const DEFAULT = /DEFAULT_\w*IMAGE|default/i;

const NAMES = new Set([...IMAGES.map(({ id }) => id), ...SCHEMES.map(({ name }) => name)]);
// X25519's scheme and image share their name with an operation, which any code may name.
for (const op of OPERATIONS) NAMES.delete(op);

function namesSomething(line: string): boolean {
  const literals = [...line.matchAll(/['"`]([\w-]+)['"`]/g)].map(([, text]) => text);
  const testsFamily = /\.family [!=]== '|\.id\.(startsWith|endsWith|includes)\(/.test(line);
  return testsFamily || (literals.some((text) => NAMES.has(text)) && !DEFAULT.test(line));
}

it.each([
  ["if (image.id === 'hs-bbear') return;", true],
  ["['babybear', 'mamabear'].includes(scheme)", true],
  ["scheme.family !== 'threebears'", true],
  ["image.id.startsWith('fast-')", true],
  ["const DEFAULT_IMAGE = 'hs-bbear';", false],
  ['from.family === to.family', false],
])('tells whether %s hangs on a name', (line, expected) => {
  expect(namesSomething(line)).toBe(expected);
});

it("names images and schemes only in their families' folders", () => {
  const found = readdirSync('web', { recursive: true, encoding: 'utf8' })
    .map((path) => `web/${path.replaceAll('\\', '/')}`)
    .filter((path) => /\.tsx?$/.test(path) && !MAY_NAME.some((start) => path.startsWith(start)))
    .flatMap((path) =>
      readFileSync(path, 'utf8')
        .split('\n')
        .filter(namesSomething)
        .map((line) => `${path}: ${line.trim()}`),
    );
  expect(found).toEqual([]);
});

it('describes each kernel once, and seeds exactly its inputs', () => {
  expect(KERNELS.map(({ name }) => name)).toEqual(OPERATIONS.slice(3));
  for (const kernel of KERNELS) {
    const inputs = kernel.arguments.filter(({ direction }) => direction !== 'out');
    const lengths = Object.entries(kernel.inputsFrom('a')).map(([name, { length }]) => [
      name,
      length,
    ]);
    expect(lengths).toEqual(inputs.map(({ name, bytes }) => [name, bytes]));
  }
});
