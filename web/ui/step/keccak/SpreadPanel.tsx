import { useMemo, type ReactNode } from 'react';
import { formatCount, plural } from '../../../core/base/format';
import { countUp } from '../../../core/base/numbers';
import {
  countOnes,
  LETTERS,
  STATE_BITS,
  STEPS,
  type Lanes,
} from '../../../core/schemes/keccak/model';
import type { KeccakData } from '../../../core/schemes/keccak/views/data';
import { spreadOf } from '../../../core/schemes/keccak/views/examples';
import { nameOfBit } from '../../../core/schemes/keccak/views/names';
import { BitPicker, type BitChoice } from './BitPicker';
import { StateGrid } from './StateGrid';

/** By the end of these, a flip has reached about half of the bits. */
const SHOWN_ROUNDS = 3;

interface Still {
  readonly title: string;
  readonly lanes: Lanes;
  readonly atCursor: boolean;
  /** The count after each step of its round. */
  readonly counts?: string;
}

/** The input and three rounds. The cursor's round, or else the last, shows the cursor's step. */
export function SpreadPanel({ data, ...choice }: BitChoice & { data: KeccakData }): ReactNode {
  const { input, round, stage } = data;
  const { bit, onBitChange } = choice;
  // Each frame brings a fresh copy of the same input.
  const inputText = input.join();
  const spread = useMemo(() => spreadOf(inputText.split(',').map(BigInt), bit), [inputText, bit]);
  const stills: Still[] = [
    { title: 'Input', lanes: spread[0].start, atCursor: stage === 'start' },
    ...countUp(SHOWN_ROUNDS).map((i) => {
      const shown = i === SHOWN_ROUNDS - 1 ? Math.max(i, round) : i;
      const step = shown === round && stage !== 'start' ? stage : undefined;
      const counts = STEPS.map((each) => `${LETTERS[each]}\u00a0${countOnes(spread[shown][each])}`);
      return {
        title: `Round ${shown + 1}${step && step !== 'iota' ? `, after ${LETTERS[step]}` : ''}`,
        lanes: spread[shown][step ?? 'iota'],
        atCursor: step !== undefined,
        counts: counts.join(', '),
      };
    }),
  ];
  return (
    <div className="keccak-spread column" data-testid="spread">
      <div className="keccak-states">
        {stills.map(({ title, lanes, atCursor, counts }, i) => (
          <figure key={i} aria-current={atCursor}>
            <figcaption>
              <strong>{title}:</strong> {plural(countOnes(lanes), 'bit')}
            </figcaption>
            <StateGrid
              lanes={lanes}
              label={title}
              marks={i === 0 ? [{ bits: [bit], tone: 'result' }] : []}
              onPick={i === 0 ? onBitChange : undefined}
            />
            {counts ? <p className="muted figure">{counts}</p> : <BitPicker {...choice} />}
          </figure>
        ))}
      </div>
      <p>
        The filled bits would differ if {nameOfBit(bit)} of the input were flipped. θ and χ spread
        the difference, and ρ and π scatter it. Two unrelated states differ in about{' '}
        {formatCount(STATE_BITS / 2)} bits.{' '}
        <span className="muted">The model works this out from the chip’s input.</span>
      </p>
    </div>
  );
}
