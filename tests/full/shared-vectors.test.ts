/** ThreeBears' vectors on each image of a scheme that has them. They run in simavr. */
import { describe } from 'vitest';
import { IMAGES } from '../support/assets';
import { KEM_VECTORS, kemVectors } from '../support/kem-vectors';
import { checkWhatChanged } from '../support/passed-record';
import { expectVectors } from '../support/shared-vectors';
import { simavr } from '../support/simavr';

const run = simavr();

describe('in simavr', () => {
  checkWhatChanged(
    'shared-vectors',
    ['support/shared-vectors.ts'],
    IMAGES.filter(({ scheme }) => scheme in KEM_VECTORS).map((image) => {
      const vectors = kemVectors(image.host.scheme);
      return {
        image,
        name: 'gives the vectors',
        // What only the file holds is left out, so that the record holds with and without it.
        data: [vectors.regenerated, vectors.digest],
        run: () => expectVectors(vectors, (op, inputs) => run(image, op, inputs).outputs),
      };
    }),
  );
});
