import { expect, it } from 'vitest';
import { menuOf } from '../../web/core/run/build/makeups';
import { allSources } from '../../web/core/run/build/parts';
import { unitsOf } from '../../web/core/run/export/units';
import { LIBRARY } from '../support/assets';

it('names a source of MicroKem that is missing, and does not leave it out', async () => {
  const [menu, texts] = [await menuOf(LIBRARY), new Map(await allSources(LIBRARY.read))];
  expect(unitsOf(menu, texts).map(({ path }) => path)).toContain('ml-kem/pieces.s');
  texts.delete('ml-kem/pieces.s');
  expect(() => unitsOf(menu, texts)).toThrow('firmware/ml-kem/pieces.s is missing.');
});
