/** What Step through says beside the chip's own figures. */
import { expect, it } from 'vitest';
import { describeTamperedEnd, describeTampering } from '../../web/core/run/kem/tampering';
import { imageSubject } from '../../web/core/run/subject';
import { toySession } from '../../web/core/schemes/session';
import { alignedWords, TOY_SHAPE } from '../../web/core/schemes/threebears/model/shape';
import { formatNumber } from '../../web/core/schemes/threebears/views/karatsuba/notation';
import { starByHand } from '../../web/core/schemes/threebears/views/triple-mac/star';
import { image } from '../support/assets';

const [LAMBDA, N] = [10n ** 7n, 10n ** 14n - 10n ** 7n - 1n];
const OPERANDS = { r: 17n, a: 31415926535897n, b: 2n * N - 1n };

it.each(['triplemac', 'karatsuba'] as const)('shows r in Limbs as the %s toy leaves it', (view) => {
  const session = toySession(view, { operands: OPERANDS, misprint: false });
  const rAt = (position: number) => {
    const { picture } = session.sceneAt(position, 'limbs');
    if (picture.view !== 'limbs') throw new Error(picture.view);
    return BigInt(picture.data.operands.r.standard.toReversed().join(''));
  };
  const { r, a, b } = OPERANDS;
  expect(rAt(0)).toBe(r);
  expect(((rAt(session.walk.end) - r) * LAMBDA - a * b) % N).toBe(0n);
});

it.each(['triplemac', 'karatsuba'] as const)(
  'cites no line of the algorithm in the %s toy',
  (view) => {
    const session = toySession(view, { operands: OPERANDS, misprint: false });
    for (let step = 0; step <= session.walk.end; step++)
      expect(session.sceneAt(step, 'auto').sentence).not.toMatch(/lines? \d|equation/i);
  },
);

it('works ⋆ from four products of halves', () => {
  const words = (value: bigint) => alignedWords(TOY_SHAPE, value);
  const { star } = starByHand(TOY_SHAPE, words(OPERANDS.a), words(OPERANDS.b));
  expect((star * LAMBDA) % N).toBe((OPERANDS.a * OPERANDS.b) % N);
});

it('shows that a sum is a digit longer than its terms', () => {
  expect(formatNumber(15n * 16n ** 99n)).toBe('0xf00[94]000');
  expect(formatNumber(30n * 16n ** 99n)).toBe('0x1e0[95]000');
});

it.each([
  ['hs-bbear-eph', [6403], 'still end with the same secret'],
  ['hs-bbear-eph', [6403, 6723, 7043], 'not Bob’s'],
  ['hs-bbear', [6403], 'not Bob’s'],
  ['ml-kem-512', [0], 'not Bob’s'],
])('says what comes of tampering with %s at %j', (id, ct, ending) => {
  const subject = { ...imageSubject(id), flips: { pk: [], ct } };
  expect(describeTampering(subject, 'encaps')).toBeUndefined();
  expect(describeTampering(subject, 'decaps')).toContain('of the capsule flipped');
  expect(describeTamperedEnd(image(id).host, subject)).toContain(ending);
});
