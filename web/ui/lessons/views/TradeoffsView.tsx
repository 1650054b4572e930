import { useMemo, type ReactNode } from 'react';
import { imageNamed, type ImageEntry } from '../../../core/run/catalogue';
import { pointsOf, rowOf, type Point } from '../../../core/analysis/tradeoffs/comparison';
import { designOf, type Design } from '../../../core/analysis/tradeoffs/design';
import { useUnlinkedState } from '../../links/useLinkedState';
import { Needs } from '../../tradeoffs/Needs';
import { Scatter } from '../../tradeoffs/Scatter';
import { SideBySide } from '../../tradeoffs/SideBySide';
import '../../tradeoffs/tables.css';
import { chosenImages, tradeoffsLink, type TradeoffsState } from '../../tradeoffs/tradeoffs-link';
import '../../tradeoffs/tradeoffs.css';
import type { RunPlan } from '../run-store';
import { computed, stateOf } from '../runs';

export interface Compared {
  readonly state: TradeoffsState;
  readonly images: readonly ImageEntry[];
  /** The pinned images if there are any, and else those chosen. */
  readonly designs: readonly Design[];
  readonly points: readonly Point[];
}

function compared(state: TradeoffsState, images: readonly ImageEntry[]): Compared {
  const shown = state.pinned.length > 0 ? state.pinned : chosenImages(state, images);
  const designs = shown.map((image) => designOf(image, undefined));
  const rows = designs.map((design) => rowOf(design, state.workload, state.conditions));
  return { state, images, designs, points: pointsOf(rows) };
}

/** Images compared by the figures that were recorded when they were built. */
export function tradeoffs(query: string): RunPlan<Compared> {
  return computed((context) => compared(stateOf(tradeoffsLink, query, context), context.images));
}

interface TradeoffsViewProps {
  readonly of: Compared;
  readonly show?: readonly ('scatter' | 'needs' | 'table')[];
}

/** Panels of the Trade-offs screen. A click on a point opens it there. */
export function TradeoffsView({ of, show = ['scatter'] }: TradeoffsViewProps): ReactNode {
  const { state, update } = useUnlinkedState(of.state);
  const { images } = of;
  const { designs, points } = useMemo(() => compared(state, images), [state, images]);
  const chosen = designs.map(({ image }) => image);
  const open = (id: string): void =>
    location.assign(tradeoffsLink.write({ ...state, pinned: [imageNamed(images, id)] }));
  return (
    <div className="stack">
      <div className={show.includes('needs') && show.includes('scatter') ? 'trade-top' : 'stack'}>
        {show.includes('scatter') && (
          <Scatter {...{ state, update, images, chosen, points }} onPick={open} />
        )}
        {show.includes('needs') && <Needs state={state} update={update} points={points} />}
        {show.includes('table') && (
          <div className="card">
            <SideBySide designs={designs} state={state} />
          </div>
        )}
      </div>
      <div className="lesson-tools row small">
        <p className="muted">Recorded on the simulated chip when the images were built.</p>
        <a data-screen-only href={tradeoffsLink.write(state)}>
          Open in Trade-offs
        </a>
      </div>
    </div>
  );
}
