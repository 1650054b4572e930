/** Hostile inputs for each ThreeBears KEM. They run in simavr, which is the faster simulator. */
import { expect, it } from 'vitest';
import { IMAGES, oneOfEach, PAPER } from '../support/assets';
import { kemCases } from '../support/kem-cases';
import { expectKemVectors, KEM_VECTORS } from '../support/shared-vectors';
import { simavr } from '../support/simavr';

const run = simavr();

/** The paper's four get these cases in the quick tier. A scheme's dimension only counts loops. */
const OWN_KEMS = oneOfEach(
  ({ noise, host }) => [noise, host.scheme.cca],
  IMAGES.filter(
    ({ host, noise }) =>
      host.scheme.family === 'threebears' && PAPER.every((paper) => paper.noise !== noise),
  ),
);

it.each(OWN_KEMS)("$id gives the model's answers to hostile inputs, in equal time", (image) => {
  for (const { what, op, inputs, expected } of kemCases(image.host.scheme)) {
    const { outputs, cycles } = run(image, op, inputs);
    expect(outputs, what).toEqual(expected ?? image.host.run(op, inputs));
    expect(cycles, what).toBe(image.recorded[op].cycles);
  }
});

it.skipIf(!KEM_VECTORS).each([...PAPER, ...OWN_KEMS])('$id gives the shared vectors', (image) => {
  expectKemVectors(image.scheme, (op, inputs) => run(image, op, inputs).outputs);
});
