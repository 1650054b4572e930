import { useMemo, useState, type ReactNode } from 'react';
import { imageNamed, type ImageEntry } from '../../../core/catalogue';
import { chosenImages, tradeoffsLink, type TradeoffsState } from '../../tradeoffs/tradeoffs-link';
import { paretoFronts, pointsOf, rowOf, type Point } from '../../../core/tradeoffs/comparison';
import { designOf, type Design } from '../../../core/tradeoffs/design';
import { Needs } from '../../tradeoffs/Needs';
import type { Update } from '../../links/useLinkedState';
import { Scatter } from '../../tradeoffs/Scatter';
import { SideBySide } from '../../tradeoffs/SideBySide';
import '../../tradeoffs/tables.css';
import '../../tradeoffs/tradeoffs.css';
import type { Run } from '../run-store';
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
export function tradeoffs(query: string): Run<Compared> {
  return computed((context) => compared(stateOf(tradeoffsLink, query, context), context.images));
}

interface TradeoffsViewProps {
  readonly of: Compared;
  readonly show?: readonly ('scatter' | 'needs' | 'table')[];
}

/** Panels of the Trade-offs screen. A click on a point opens it there. */
export function TradeoffsView({ of, show = ['scatter'] }: TradeoffsViewProps): ReactNode {
  const [state, setState] = useState(of.state);
  const update: Update<TradeoffsState> = (change) => setState({ ...state, ...change });
  const { images } = of;
  const { designs, ...drawn } = useMemo(() => {
    const { designs, points } = compared(state, images);
    const onFront = new Set([...paretoFronts(points, state.size).values()].flat());
    return { designs, points, onFront, chosen: designs.map(({ image }) => image) };
  }, [state, images]);
  const open = (id: string): void =>
    location.assign(tradeoffsLink.write({ ...state, pinned: [imageNamed(images, id)] }));
  return (
    <div className="stack">
      <div className={show.includes('needs') && show.includes('scatter') ? 'trade-top' : 'stack'}>
        {show.includes('scatter') && (
          <Scatter {...{ state, update, images, ...drawn }} onPick={open} />
        )}
        {show.includes('needs') && <Needs state={state} update={update} points={drawn.points} />}
        {show.includes('table') && (
          <div className="card">
            <SideBySide designs={designs} workload={state.workload} conditions={state.conditions} />
          </div>
        )}
      </div>
      <div className="lesson-tools">
        <p className="muted">Recorded on the simulated chip when the images were built.</p>
        <a data-screen-only href={tradeoffsLink.write(state)}>
          Open in Trade-offs
        </a>
      </div>
    </div>
  );
}
