/** Where the nodes keep their numbers in T and Z, by the rule of firmware/threebears/mac/karatsuba.inc. */
import { lowWordsOf, type KaratsubaNode } from './algorithm2-tree';
import type { Shape } from './shape';

/** Where a node's operands and product start, in bytes from the start of T. Z follows T. */
export interface Places {
  readonly a: number;
  readonly b: number;
  readonly z: number;
}

/** The words set aside for an operand of the middle or high child. One that splits needs an even number. */
function roomFor(level: number, words: number): number {
  const high = words - lowWordsOf(words);
  return level === 1 ? high + (high % 2) : high;
}

/** TL, TH and Z. */
export function levelOnePlaces({ halfWords, bytesPerWord }: Shape): Places {
  const b = 2 * roomFor(1, halfWords) * bytesPerWord;
  return { a: 0, b, z: b + 2 * (halfWords - lowWordsOf(halfWords)) * bytesPerWord };
}

/** For the low, middle and high child. Each takes memory that its parent is not using then. */
export function childPlaces(
  { bytesPerWord }: Shape,
  { level, words }: KaratsubaNode,
  { a, b, z }: Places,
): Places[] {
  const room = roomFor(level, words) * bytesPerWord;
  const upperZ = z + 2 * lowWordsOf(words) * bytesPerWord;
  return [
    { a, b, z },
    { a: upperZ, b: upperZ + room, z: b },
    { a, b: a + room, z: upperZ },
  ];
}
