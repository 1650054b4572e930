import type { ReactNode } from 'react';
import { bitIn } from '../../core/base/bytes';
import { countUp } from '../../core/base/numbers';

interface FlipButtonsProps {
  /** The message as it is now, if that is known. */
  readonly bytes: Uint8Array | undefined;
  /** The number's lowest bit in the message, and how many it has. */
  readonly first: number;
  readonly count: number;
  readonly flipped: readonly number[];
  /** Whether flips can only be undone. */
  readonly isFull?: boolean;
  readonly onFlip: (bit: number) => void;
}

/** The bits of one number in a message, from the top, each a button that flips it. */
export function FlipButtons(props: FlipButtonsProps): ReactNode {
  const { bytes, first, count, flipped, isFull, onFlip } = props;
  return countUp(count, first)
    .toReversed()
    .map((bit) => (
      <button
        key={bit - first}
        className="button mono"
        title={`Flip bit ${bit - first}`}
        aria-pressed={flipped.includes(bit)}
        disabled={isFull && !flipped.includes(bit)}
        onClick={() => onFlip(bit)}
      >
        <span className="visually-hidden">Flip bit {bit - first}, now </span>
        {bytes ? bitIn(bytes, bit) : '·'}
      </button>
    ));
}
