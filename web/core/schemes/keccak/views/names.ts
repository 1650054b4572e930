/** What the view calls things. Rounds count from 1; lanes, bits, bytes and slices from 0. */
import { hexDigits } from '../../../base/format';
import { LANE_BITS, LETTERS, placeOf, STEPS, type Step } from '../model';
import type { Chore } from '../readings';

export function stepsIn(did: readonly Chore[]): Step[] {
  return STEPS.filter((step) => did.includes(step));
}

export function nameOfWork(did: readonly Chore[]): { label: string; short: string } {
  if (did.includes('interleave')) return { label: 'Convert the lanes', short: 'convert' };
  const moves = (['store', 'load'] as const).filter((chore) => did.includes(chore));
  const letters = stepsIn(did).map((step) => LETTERS[step]);
  return { label: [...moves, ...letters].join(', '), short: letters.join('') || 'store' };
}

export function nameOfLane(lane: number): string {
  return `lane (${placeOf(lane).join(',\u00a0')})`;
}

export function nameOfBit(bit: number): string {
  return `bit ${bit % LANE_BITS} of ${nameOfLane(Math.floor(bit / LANE_BITS))}`;
}

export function formatLane(lane: bigint): string {
  return `0x${hexDigits(lane, LANE_BITS / 4)}`;
}
