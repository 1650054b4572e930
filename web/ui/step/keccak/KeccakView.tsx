import type { ReactNode } from 'react';
import { formatCount } from '../../../core/base/format';
import {
  LANE_BITS,
  laneAt,
  LETTERS,
  ROUNDS,
  stageBefore,
  STEPS,
} from '../../../core/schemes/keccak/model';
import type { ImageEntry } from '../../../core/run/catalogue';
import type { KeccakData } from '../../../core/schemes/keccak/views/data';
import type { PanelName } from '../../../core/schemes/view-entries';
import { Term } from '../../parts/Hint';
import { Select } from '../../parts/Select';
import { Switch, type SwitchOption } from '../../parts/Switch';
import { Agreement } from '../Agreement';
import { CardsView } from '../CardsView';
import type { AlgorithmViewProps, ViewProps } from '../view-props';
import type { BitChoice } from './BitPicker';
import './keccak.css';
import { SlicePanel } from './SlicePanel';
import { SpreadPanel } from './SpreadPanel';
import { StatesPanel } from './StatesPanel';
import { StepCosts } from './StepCosts';

/** Away from the edges, in a lane that ρ rotates far and π moves. */
const USUAL_BIT = LANE_BITS * laneAt(2, 2) + 19;

const PANELS: readonly SwitchOption<PanelName>[] = [
  { value: 'follow', label: 'Now', hint: 'Whatever the chip is doing at the cursor.' },
  ...STEPS.map((step) => ({
    value: step,
    label: LETTERS[step],
    hint: `The step ${step} of the cursor’s round.`,
  })),
  { value: 'spread', label: 'Flip a bit', hint: 'How one flipped bit of the input spreads.' },
  { value: 'slice', label: 'Slice', hint: 'The 25 bytes that are in registers.' },
];

interface PanelProps extends ViewProps<KeccakData>, BitChoice {
  readonly panel: PanelName;
  readonly images: readonly ImageEntry[];
}

function Panel({ panel, data, onSeek, images, ...choice }: PanelProps): ReactNode {
  const { slice, states, round } = data;
  if (panel === 'spread') return <SpreadPanel data={data} {...choice} />;
  if (slice && (panel === 'slice' || (panel === 'follow' && data.inSlice))) {
    const plainCycles = images.find(({ keccak }) => keccak === 'avr')?.recorded.keccak?.cycles;
    return <SlicePanel {...{ data, onSeek, slice, plainCycles }} {...choice} />;
  }
  const step = STEPS.find((each) => each === panel);
  const shown = step ? [states[stageBefore(step)], states[step]] : data.shown;
  return (
    <StatesPanel states={shown} steps={step ? [step] : data.steps} round={round} {...choice} />
  );
}

export function KeccakView(props: AlgorithmViewProps<KeccakData>): ReactNode {
  const { data, onSeek, detail, onDetailChange, images = [] } = props;
  const { permutation, round, roundEnds, difference } = data;
  const panels = PANELS.filter(({ value }) => value !== 'slice' || data.slice);
  const panel = panels.find(({ value }) => value === detail.panel)?.value ?? 'follow';
  return (
    <CardsView name="keccak">
      <div className="card">
        <header>
          <h2 className="figure">
            <Term of="permutation">Permutation</Term>
            {permutation.count > 1 && ` ${permutation.index + 1} of ${permutation.count}`}
          </h2>
          <span className="muted figure">
            {formatCount(permutation.end - permutation.start)} cycles
          </span>
          {roundEnds.length > 0 && (
            <span data-screen-only>
              <Select
                label="Go to the end of a round"
                options={roundEnds}
                labelOf={(end) => `round ${roundEnds.indexOf(end) + 1}`}
                value={roundEnds[round]}
                onChange={onSeek}
              />
            </span>
          )}
          <span className="push" data-screen-only>
            <Switch
              label="Panel"
              options={panels}
              value={panel}
              onChange={(chosen) => onDetailChange({ panel: chosen })}
            />
          </span>
        </header>
        <Panel
          panel={panel}
          images={images}
          data={data}
          onSeek={onSeek}
          bit={detail.keccakBit ?? USUAL_BIT}
          onBitChange={(keccakBit) => onDetailChange({ keccakBit })}
        />
      </div>
      <div className="card">
        <header>
          <h2 className="figure" data-testid="focus">
            <Term of="round">Round</Term> {round + 1} of {ROUNDS}
          </h2>
          <Agreement
            agrees={difference === undefined}
            compared="Here it is Keccak as FIPS 202 gives it, from the same input. The output, and all that is read from the chip in this round, are compared with it."
          >
            See {difference}.
          </Agreement>
        </header>
        <StepCosts data={data} />
      </div>
    </CardsView>
  );
}
