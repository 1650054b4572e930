import { it } from 'vitest';
import { IMAGES, runOnChip } from '../support/assets';
import { expectKemVectors, KEM_VECTORS } from '../support/shared-vectors';

it.skipIf(!KEM_VECTORS).each(IMAGES)('$id gives the shared vectors', (image) => {
  expectKemVectors(image.scheme, (op, inputs) => runOnChip(image, op, inputs).outputs);
});
