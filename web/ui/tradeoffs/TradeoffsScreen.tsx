import { useMemo, type ReactNode } from 'react';
import { imageNamed } from '../../core/run/catalogue';
import { plural } from '../../core/base/format';
import { pointsOf, rowOf, sortRows } from '../../core/analysis/tradeoffs/comparison';
import { designOf, WORKLOAD_LABELS, type Design } from '../../core/analysis/tradeoffs/design';
import { useLinkedState } from '../links/useLinkedState';
import { Term } from '../parts/Hint';
import { Problem, ProblemList } from '../parts/Problem';
import { toggled } from '../parts/toggled';
import type { ScreenProps } from '../shell/screen-props';
import { Choices } from './Choices';
import { DesignTable } from './DesignTable';
import { Exports } from './Exports';
import { pointsOnFront } from './marks';
import { MeasureBar } from './MeasureBar';
import { Needs } from './Needs';
import { PaperClaim } from './PaperClaim';
import { ReportedTable } from './ReportedTable';
import { Scatter } from './Scatter';
import { SideBySide } from './SideBySide';
import './tables.css';
import { chosenImages, tradeoffsLink } from './tradeoffs-link';
import './tradeoffs.css';
import { useMeasurements } from './useMeasurements';

export function TradeoffsScreen({ images, values }: ScreenProps): ReactNode {
  const { state, problems, update } = useLinkedState(tradeoffsLink, values, images);
  const { workload, conditions, pinned, vary } = state;
  const togglePin = (id: string): void =>
    update({ pinned: toggled(pinned, imageNamed(images, id)) });

  const measurements = useMeasurements();
  const { measured } = measurements;
  const designsOf = (some: typeof images): Design[] =>
    some.map((image) => designOf(image, measured.get(image.id)));
  const { chosen, rows, points, onFront } = useMemo(() => {
    const chosen = chosenImages(state, images);
    // A pinned image stays in view, whatever the choices select.
    const rows = [...new Set([...chosen, ...state.pinned])].map((image) =>
      rowOf(designOf(image, measured.get(image.id)), state.workload, state.conditions),
    );
    const points = pointsOf(rows);
    const onFront = pointsOnFront(points, state.size);
    return { chosen, rows: sortRows(rows, state.order), points, onFront };
  }, [state, images, measured]);
  const shown = rows.map(({ design }) => design);
  const baseline = vary && rows.find(({ design }) => design.image === chosen[0]);
  const panel = { state, update };

  return (
    <>
      <ProblemList of={problems} />
      <div className="row spread">
        <h1>
          Speed against size, for {rows.length < images.length && `${rows.length} of `}
          {images.length} real <Term of="image">firmware images</Term>. Lower left is better.
        </h1>
        <MeasureBar images={images} shown={shown} measurements={measurements} />
      </div>
      {measurements.error && <Problem onRetry={measurements.restart}>{measurements.error}</Problem>}
      <Choices {...panel} images={images} chosen={chosen} />
      <div className="trade-top">
        <Scatter {...panel} {...{ images, chosen, points }} onPick={togglePin} />
        <Needs {...panel} points={points} />
      </div>
      <section className="card stack" aria-labelledby="trade-compared">
        <div className="row">
          <h2 id="trade-compared">Side by side</h2>
          <span className="muted">
            {pinned.length > 1
              ? 'Percentages are against the first column.'
              : 'Click points in the chart, or tick rows below, to pin and compare them.'}
          </span>
          {pinned.length > 0 && (
            <button className="button push" onClick={() => update({ pinned: [] })}>
              Unpin all
            </button>
          )}
        </div>
        {pinned.length > 0 && (
          <SideBySide designs={designsOf(pinned)} state={state} onUnpin={togglePin} />
        )}
      </section>
      <section className="card stack" aria-labelledby="trade-images">
        <div className="row">
          <h2 id="trade-images">
            {WORKLOAD_LABELS[workload]} on {points.length < rows.length && `${points.length} of `}
            {plural(rows.length, 'image')}
          </h2>
          {baseline && (
            <span className="muted">Percentages are against {baseline.design.image.label}.</span>
          )}
          <Exports designs={shown} workload={workload} conditions={conditions} />
        </div>
        <DesignTable {...panel} {...{ rows, baseline, onFront, measurements }} onPin={togglePin} />
      </section>
      <PaperClaim designs={designsOf(images)} measurements={measurements} />
      <ReportedTable />
    </>
  );
}
