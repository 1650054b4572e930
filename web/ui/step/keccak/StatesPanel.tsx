import type { ReactNode } from 'react';
import { LANE_BITS, type Step } from '../../../core/schemes/keccak/model';
import type { ShownState, Source } from '../../../core/schemes/keccak/views/data';
import { exampleOf, type Example } from '../../../core/schemes/keccak/views/examples';
import { formatLane, nameOfLane } from '../../../core/schemes/keccak/views/names';
import { Term } from '../../parts/Hint';
import { BitPicker, type BitChoice } from './BitPicker';
import { StateGrid, type Mark } from './StateGrid';

const SOURCES: Record<Source, ReactNode> = {
  memory: (
    <Term means="All 200 bytes were read from the chip's memory, and put in the standard order if the kernel keeps another.">
      read from SRAM
    </Term>
  ),
  slices: (
    <Term means="The chip never holds this state whole. Each of its eight slices was read as it passed through the registers.">
      read slice by slice
    </Term>
  ),
  model: (
    <Term means="The kernel never holds this state, or no probe says where. The model works it out from the permutation's input.">
      filled in by the model
    </Term>
  ),
};

interface StatesPanelProps extends BitChoice {
  readonly states: readonly ShownState[];
  /** Those that lead from each state to the next, if they are one step apart. */
  readonly steps: readonly Step[];
  readonly round: number;
}

/** States side by side, with one bit followed from each to the next. */
export function StatesPanel({ states, steps, round, ...choice }: StatesPanelProps): ReactNode {
  const examples: Example[] = [];
  const bitIn = (i: number): number => (i > 0 ? examples.at(i - 1)?.to : undefined) ?? choice.bit;
  steps.forEach((step, i) => examples.push(exampleOf(step, states[i].lanes, bitIn(i), round)));
  const marksOf = (i: number): Mark[] => [
    ...(examples.at(i)?.reads ?? []).map((bits, n): Mark => ({ bits, tone: n ? 'b' : 'a' })),
    { bits: [bitIn(i)], tone: 'result' },
  ];
  return (
    <div className="keccak-panel">
      <div className="keccak-states">
        {states.map(({ title, lanes, source }, i) => (
          <figure key={i} data-source={source}>
            <figcaption>
              <strong>{title}</strong> <span className="muted">{SOURCES[source]}</span>
            </figcaption>
            <StateGrid
              lanes={lanes}
              label={title}
              marks={steps.length > 0 ? marksOf(i) : []}
              framed={bitIn(i)}
              onPick={i === 0 || bitIn(i) === choice.bit ? choice.onBitChange : undefined}
            />
            <code>{formatLane(lanes[Math.floor(bitIn(i) / LANE_BITS)])}</code>
          </figure>
        ))}
      </div>
      <div className="keccak-words">
        {examples.map(({ text }) => (
          <p key={text} data-testid="example">
            {text}
          </p>
        ))}
        <p className={examples.length > 0 ? 'muted' : undefined}>
          {examples.length === 0 && 'The state is 5 × 5 × 64 bits. '}
          Each tile is a <Term of="lane">lane</Term> of 64 bits, with x across and y down. A 1 is
          filled. The number is{' '}
          {steps.length > 0 ? 'the framed lane' : nameOfLane(Math.floor(choice.bit / LANE_BITS))},
          in hex.
        </p>
        <BitPicker {...choice} />
      </div>
    </div>
  );
}
