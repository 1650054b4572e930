import type { ReactNode } from 'react';
import type { TripleMacData } from '../../core/schemes/threebears/views/triple-mac/data';
import type { ShownFrame } from '../../ui/lessons/runs';
import { WalkView } from '../../ui/lessons/views/WalkView';
import { Accumulators } from '../../ui/step/threebears/triple-mac/Accumulators';
import { ByteProductsPanel } from '../../ui/step/threebears/triple-mac/ByteProductsPanel';
import { FourthAccumulatorPanel } from '../../ui/step/threebears/triple-mac/FourthAccumulatorPanel';
import { LongMultiplication } from '../../ui/step/threebears/triple-mac/LongMultiplication';
import { SumsPanel } from '../../ui/step/threebears/triple-mac/SumsPanel';
import type { ViewProps } from '../../ui/step/view-props';
import './triple-mac-panels.css';

type Panel = (props: ViewProps<TripleMacData>) => ReactNode;

const inCard =
  (Inner: Panel): Panel =>
  (props) => (
    <div className="card tm-explanation">
      <Inner {...props} />
    </div>
  );

const PANELS = {
  paper: LongMultiplication,
  accumulators: Accumulators,
  sums: inCard(SumsPanel),
  fourth: inCard(FourthAccumulatorPanel),
  bytes: inCard(ByteProductsPanel),
} satisfies Record<string, Panel>;

interface TripleMacPanelsProps {
  readonly of: ShownFrame;
  readonly show: readonly (keyof typeof PANELS)[];
}

/** Only those panels of the tripleMAC view that a step talks about. */
export function TripleMacPanels({ of, show }: TripleMacPanelsProps): ReactNode {
  return (
    <WalkView
      of={of}
      draw={({ data, onSeek }) => (
        <div className="lesson-panels">
          <div className="triple-mac" data-source={(data as TripleMacData).source}>
            {show.map((name) => {
              const Shown = PANELS[name];
              return <Shown key={name} data={data as TripleMacData} onSeek={onSeek} />;
            })}
          </div>
        </div>
      )}
    />
  );
}
