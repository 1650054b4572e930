import { useCallback, useMemo, useRef, type ReactNode } from 'react';
import type { ImageEntry } from '../../core/catalogue';
import { SIZE_LABELS, SIZES, type Point } from '../../core/tradeoffs/comparison';
import { demandOf, designOf, WORKLOAD_LABELS, WORKLOADS } from '../../core/tradeoffs/design';
import { securityOf } from '../../core/tradeoffs/security';
import { Chart, type ColourOf } from '../parts/Chart';
import { meaningOf } from '../parts/glossary';
import { Term } from '../parts/Hint';
import { Select } from '../parts/Select';
import { Switch } from '../parts/Switch';
import { useWidth } from '../parts/useWidth';
import { View } from '../present/View';
import { ourMarks, reportedMarks, reportsApply, shapesFor } from './marks';
import type { PanelProps } from './panel-props';
import { scatterFigure } from './scatter-figure';

const HEIGHT = 450;
const CAVEATS = ['Solid points are measured on a simulated chip. Lower left is better.'];
const SIZE_HINTS = {
  ram: meaningOf('ram'),
  buffers: meaningOf('ramWithBuffers'),
  flash: meaningOf('flash'),
};

function Glyph({ path, kind }: { readonly path: string; readonly kind?: string }): ReactNode {
  return (
    <svg className="trade-glyph" data-kind={kind} viewBox="-8 -8 16 16" aria-hidden="true">
      <path d={path} />
    </svg>
  );
}

interface ScatterProps extends PanelProps {
  readonly images: readonly ImageEntry[];
  readonly chosen: readonly ImageEntry[];
  readonly points: readonly Point[];
  readonly onFront: ReadonlySet<Point>;
  readonly onPick: (id: string) => void;
}

export function Scatter(props: ScatterProps): ReactNode {
  const { state, update, images, chosen, points, onFront, onPick } = props;
  const frame = useRef<HTMLDivElement>(null);
  const width = useWidth(frame);
  const shapeOf = useMemo(
    () => shapesFor(images.map(({ scheme }) => securityOf(scheme))),
    [images],
  );
  const figure = useCallback(
    (colour: ColourOf) => {
      const marks = [...ourMarks(points, onFront, state), ...reportedMarks(state)];
      return scatterFigure({ marks, shapeOf, state, width, height: HEIGHT }, colour);
    },
    [points, onFront, state, shapeOf, width],
  );

  const title = WORKLOAD_LABELS[state.workload];
  const front = [...onFront].map(({ design, security }) => `${design.image.label} (${security})`);
  const label = `${title}: cycles against ${SIZE_LABELS[state.size]}. On a Pareto front: ${front.join(', ') || 'none'}. The tables below hold the same figures.`;
  const circle = shapeOf(undefined).path;
  return (
    <View
      id="scatter"
      title={`${title}: cycles against ${SIZE_LABELS[state.size]}`}
      className="card trade-scatter"
      aria-label="Cycles against size"
      caveats={CAVEATS}
    >
      <div className="row not-presented">
        <Select
          label="Operation"
          options={WORKLOADS}
          labelOf={(workload) => WORKLOAD_LABELS[workload]}
          isDisabled={(workload) => !chosen.some((image) => demandOf(designOf(image), workload))}
          value={state.workload}
          onChange={(workload) => update({ workload })}
        />
        <span className="muted">against</span>
        <Switch
          label="Size"
          options={SIZES.map((size) => ({
            value: size,
            label: SIZE_LABELS[size],
            hint: SIZE_HINTS[size],
          }))}
          value={state.size}
          onChange={(size) => update({ size })}
        />
        <div className="row push">
          <label className="row">
            <input
              type="checkbox"
              checked={state.scale === 'log'}
              onChange={({ target }) => update({ scale: target.checked ? 'log' : 'linear' })}
            />
            Log axes
          </label>
          <label className="row">
            <input
              type="checkbox"
              disabled={!reportsApply(state)}
              checked={state.showReported && reportsApply(state)}
              onChange={({ target }) => update({ showReported: target.checked })}
            />
            Reported
          </label>
        </div>
      </div>
      <div ref={frame} className="trade-plot" style={{ height: HEIGHT }}>
        {points.length === 0 && <p className="muted">None of these images has that operation.</p>}
        {points.length > 0 && width > 0 && (
          <Chart label={label} figure={figure} height={HEIGHT} onPick={onPick} />
        )}
      </div>
      <ul className="bare trade-key small" aria-label="Key">
        <li>
          <Glyph path="M-8-5L8 5" kind="front" />
          <Term of="paretoFront">Pareto front, by security</Term>
        </li>
        {state.showReported && reportsApply(state) && (
          <li>
            <Glyph path={circle} kind="reported" />
            <Term of="reported">Reported</Term>
          </li>
        )}
        {points.some(({ outcome }) => !outcome.fit.fits) && (
          <li>
            <Glyph path={circle} kind="unfit" />
            Does not fit
          </li>
        )}
        {[...new Set(points.map(({ security }) => security))].sort().map((security) => (
          <li key={security}>
            <Glyph path={shapeOf(security).path} />
            {security}
          </li>
        ))}
      </ul>
    </View>
  );
}
