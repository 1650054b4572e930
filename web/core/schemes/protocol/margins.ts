/** Reading the message: how far each of its bits lies from being read as the other. */
import { plural } from '../../base/format';
import type { Extent } from '../../run/walk/walk';
import type { BitMargin, Decision, Margins } from './data';
import { agreement, type Moment, type Step } from './story';

/** Where a difference, in any residue, falls between a decision's boundaries. */
export function marginOf(
  { modulus, lowest, lowestOne }: Decision,
  anyDifference: number,
): Pick<BitMargin, 'difference' | 'bit' | 'distance'> {
  const difference = lowest + ((((anyDifference - lowest) % modulus) + modulus) % modulus);
  const bit = difference >= lowestOne ? 1 : 0;
  const [first, next] = bit ? [lowestOne, lowest + modulus] : [lowest, lowestOne];
  return { difference, bit, distance: Math.min(difference - first + 1, next - difference) };
}

interface ReadFacts extends Pick<Margins, 'decision' | 'margins' | 'unflipped'> {
  readonly agrees: boolean;
  /** The bits that the chip has stored, if it can be told before the end how many those are. */
  readonly bitsAt: (moment: Moment) => Uint8Array | undefined;
}

function describe({ margins, closest, bits, inverted, unflipped }: Margins): string {
  const risk = `the closest call is bit ${closest}, which is ${margins[closest].distance} from a boundary`;
  if (!bits) return `Alice rounds each of the ${margins.length} differences to a bit: ${risk}.`;
  if (bits.length < margins.length) {
    return `Alice rounds each difference to a bit: ${bits.length} of ${margins.length} are read, and ${risk}.`;
  }
  const harm = inverted.length > 0 ? plural(inverted.length, 'bit') : 'no bit';
  return `All ${margins.length} bits are read, and ${risk}.${unflipped ? ` The tampering inverted ${harm}.` : ''}`;
}

export function readStep({ start, end }: Extent, facts: ReadFacts): Step {
  const { decision, margins, unflipped, agrees, bitsAt } = facts;
  const distances = margins.map(({ distance }) => distance);
  const closest = distances.indexOf(Math.min(...distances));
  const inverted = (unflipped ?? []).flatMap(({ bit }, i) => (bit === margins[i].bit ? [] : i));
  return {
    kind: 'read',
    ...{ start, end, agrees, name: 'message', announcement: `read the ${margins.length} bits` },
    show(moment) {
      const scene: Margins = {
        kind: 'margins',
        ...{ decision, margins, unflipped, inverted, closest },
        bits: bitsAt(moment),
        agrees: agreement(moment),
      };
      return { scene, sentence: describe(scene) };
    },
  };
}
