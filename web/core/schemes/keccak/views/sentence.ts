import { formatByte, formatCount, plural } from '../../../base/format';
import { countOnes, differenceOf, ROUND_CONSTANTS, ROUNDS, STATE_BITS, type Lanes } from '../model';
import { trueByte } from '../readings';
import type { KeccakData, ShownState, SliceData } from './data';
import { formatLane, stepsIn } from './names';
import type { Permutation, Round, Stretch } from './permutations';
import type { PermutationRecord } from './record';
import type { Extent } from '../../../run/walk/walk';

interface Moment extends Pick<KeccakData, 'states'> {
  readonly permutation: Permutation;
  readonly whole: PermutationRecord;
  readonly now: number;
}

const ALL_BITS = formatCount(STATE_BITS);

function changed(before: Lanes, after: Lanes): string {
  return `${formatCount(countOnes(differenceOf(before, after)))} of the ${ALL_BITS} bits`;
}

function cost({ start, end }: Extent, now: number): string {
  const length = plural(end - start, 'cycle');
  return now >= end ? `in ${length}` : `with ${formatCount(now - start)} of its ${length} done`;
}

export function opening({ permutation, whole, now }: Moment): string {
  const conversion = permutation.opening.at(0);
  if (conversion && now > conversion.start) {
    return `The kernel interleaves ${plural(whole.converted[0], 'lane')}, so that byte j of each holds its bits j, j + 8, …, j + 56, ${cost(conversion, now)}.`;
  }
  if (permutation.rounds.length === 0 && now > permutation.start) {
    return `Keccak is running, ${cost(permutation, now)}. No probe says which round it is in.`;
  }
  return `Keccak starts: ${ROUNDS} rounds will stir a state of ${ALL_BITS} bits, with ${plural(countOnes(whole.input), 'one')} among them now, ${cost(permutation, Infinity)}.`;
}

export function closing({ permutation, whole, now }: Moment): string {
  if (now === permutation.end) {
    return `Keccak is done: it has changed ${changed(whole.input, whole.output)}, ${cost(permutation, now)}.`;
  }
  const conversion = permutation.closing.at(0);
  return conversion
    ? `The kernel puts ${plural(whole.converted[1], 'lane')} back in the standard order, ${cost(conversion, now)}.`
    : `All ${ROUNDS} rounds are done, and Keccak returns in ${plural(permutation.end - now, 'cycle')}.`;
}

/** For a step that passes over the whole state. */
export function stepSentence({ states, now }: Moment, round: number, stretch: Stretch): string {
  const clauses = {
    theta: `θ adds two columns’ parities to each bit, which flips ${changed(states.start.lanes, states.theta.lanes)}`,
    rho: 'ρ rotates 24 of the 25 lanes',
    pi: 'π moves 24 lanes to new places',
    chi: `χ flips each bit whose next two in its row are 0 and 1, which is ${changed(states.pi.lanes, states.chi.lanes)}`,
    iota: `ι adds the constant ${formatLane(ROUND_CONSTANTS[round])} to lane (0, 0)`,
  };
  const said = stepsIn(stretch.did).map((step) => clauses[step]);
  return `Round ${round + 1}: ${said.join(' and ')}, ${cost(stretch, now)}.`;
}

export function roundSentence({ now }: Moment, round: Round, shown: readonly ShownState[]): string {
  const name = `Round ${round.index + 1} of ${ROUNDS}`;
  if (now < round.end) return `${name} is running, ${cost(round, now)}.`;
  const byModel = shown.some(({ source }) => source === 'model') ? 'by the model, ' : '';
  return `${name} is done, ${cost(round, now)}: ${byModel}it has changed ${changed(shown[0].lanes, shown[1].lanes)}.`;
}

function sliceWork({ did, slice }: Stretch, round: number): string {
  const theta = `θ of round ${round + 2}`;
  if (did.includes('rho')) {
    return did.includes('load')
      ? '25 bytes are loaded into the registers that π picks, and ρ rotates each by itself'
      : 'ρ rotates each of the 25 bytes by itself';
  }
  if (did.includes('load')) {
    const stores = slice === 0 ? '' : 'the slice before is stored, and ';
    return `${stores}25 bytes are loaded and given their names after π`;
  }
  if (did.includes('chi')) return 'χ combines each byte with the next two in its row';
  if (did.includes('theta')) {
    const iota = did.includes('iota') ? 'ι adds a byte of the constant, and ' : '';
    if (slice === undefined) return `slice 0 gets the rest of ${theta}, from slice 7’s parities`;
    return slice === 0
      ? `${iota}half of ${theta} is done, as the other half needs slice 7`
      : `${iota}${theta} adds two columns’ parities to each byte`;
  }
  return did.includes('iota') ? 'ι adds a byte of the constant' : 'the 25 bytes go back to SRAM';
}

/** For an interleaving kernel, inside a round. */
export function sliceSentence(
  { now }: Moment,
  round: number,
  stretch: Stretch,
  slice: SliceData | undefined,
): string {
  const where = stretch.slice === undefined ? '' : `, slice ${stretch.slice}`;
  const byte = slice?.cycle === now && slice.bytes[0];
  const result = byte ? ` Lane (0, 0)’s byte is now ${formatByte(trueByte(byte))}.` : '';
  return `Round ${round + 1}${where}: ${sliceWork(stretch, round)}, ${cost(stretch, now)}.${result}`;
}
