import { expect, it } from 'vitest';
import { imageLabel } from '../../web/core/run/catalogue';
import { groupImages } from '../../web/core/schemes/image-groups';
import { quickImage } from '../../web/core/schemes/threebears/quick-choice';
import { stepLink } from '../../web/ui/step/step-link';
import { withImage, withView } from '../../web/ui/step/view-choice';
import { image, IMAGES } from '../support/assets';

const open = (query: string) => stepLink.read(new URLSearchParams(query), IMAGES);

it('puts each image in one group, with the paper first', () => {
  const ids = groupImages(IMAGES).flatMap((group) => group.images.map(({ id }) => id));
  expect(ids.slice(0, 4)).toEqual(['me-bbear', 'me-bbear-eph', 'hs-bbear', 'hs-bbear-eph']);
  expect(ids.toSorted()).toEqual(IMAGES.map(({ id }) => id).toSorted());
});

it('labels an image that is not constant time', () => {
  const leaky = { ...image('hs-bbear'), constantTime: false };
  expect(imageLabel(leaky)).toBe('HS-BBear (not constant time)');
});

it.each([
  ['hs-bbear-eph', { version: 'fast' }, 'fast-bbear-eph'],
  ['fast-pbear', { version: 'tiny' }, 'tiny-pbear'],
  ['fast-pbear', { version: 'me' }, 'me-bbear'],
  ['ml-kem-512', { security: 'CPA' }, 'hs-bbear-eph'],
] as const)('switches from %s by %o to %s', (from, change, to) => {
  expect(quickImage(IMAGES, image(from), change)?.id).toBe(to);
});

it('opens an image without a MAC on key generation, and reports an operation that it lacks', () => {
  expect(open('image=tiny-bbear&cycle=0')).toMatchObject({ state: { op: 'keygen' }, problems: [] });
  expect(open('image=tiny-bbear&op=mac').problems).toHaveLength(1);
});

it.each(['op=toy', 'op=mac&view=compare', 'image=fast-pbear&op=decaps&flip-ct=13000'])(
  'makes a sound link from %s with any image',
  (query) => {
    const { state } = open(query);
    for (const other of IMAGES) {
      const link = stepLink.write({ ...state, ...withImage(state, other) });
      expect(open(link.split('?')[1]).problems, other.id).toEqual([]);
    }
  },
);

it("opens a paper image for a view that needs the paper's kernels", () => {
  const { state } = open('image=tiny-bbear-eph&op=decaps');
  const next = { ...state, ...withView(state, 'karatsuba', IMAGES) };
  expect([next.image?.id, next.op, next.view]).toEqual(['hs-bbear-eph', 'decaps', 'karatsuba']);
});

it('opens a tuned image inside a product, unless the link asks for a run or a moment', () => {
  expect(open('image=fast-bbear').state).toMatchObject({
    op: 'keygen',
    anchor: { mark: 'table-row' },
  });
  expect(open('image=fast-bbear&op=mac').state).toMatchObject({ position: 0, anchor: undefined });
  expect(open('image=hs-bbear').state).toMatchObject({ op: 'mac', position: 0, anchor: undefined });
});
