import { useCallback, useMemo, useRef, type ReactNode } from 'react';
import type { ImageEntry } from '../../core/run/catalogue';
import type { CortexM4Entry } from '../../core/run/manifest';
import { M4_ORIGIN } from '../../core/analysis/tradeoffs/cortex-m4';
import { SIZE_LABELS, SIZES, type Point } from '../../core/analysis/tradeoffs/comparison';
import {
  demandOf,
  designLabel,
  designOf,
  securityOf,
  WORKLOAD_LABELS,
  WORKLOADS,
} from '../../core/analysis/tradeoffs/design';
import type { Editable } from '../links/useLinkedState';
import { Chart, type ColourOf } from '../parts/Chart';
import { Checkbox } from '../parts/Checkbox';
import { meaningOf } from '../parts/glossary';
import { Term } from '../parts/Hint';
import { Select } from '../parts/Select';
import { Switch } from '../parts/Switch';
import { useWidth } from '../parts/useWidth';
import { View } from '../present/View';
import {
  ourMarks,
  pointsOnFront,
  QEMU_SHAPE,
  qemuMarks,
  reportedMarks,
  reportsApply,
  shapesFor,
} from './marks';
import { scatterCaveats } from './scatter-caveats';
import { scatterFigure } from './scatter-figure';
import type { TradeoffsState } from './tradeoffs-link';

const HEIGHT = 450;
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

interface ScatterProps extends Editable<TradeoffsState> {
  readonly images: readonly ImageEntry[];
  readonly cortexM4?: readonly CortexM4Entry[];
  readonly chosen: readonly ImageEntry[];
  readonly points: readonly Point[];
  readonly onPick: (id: string) => void;
}

export function Scatter(props: ScatterProps): ReactNode {
  const { state, update, images, cortexM4, chosen, points, onPick } = props;
  const inQemu = useMemo(() => qemuMarks(points, cortexM4, state), [points, cortexM4, state]);
  const onFront = useMemo(() => pointsOnFront(points, state.size), [points, state.size]);
  const frame = useRef<HTMLDivElement>(null);
  const width = useWidth(frame);
  const shapeOf = useMemo(
    () => shapesFor(images.map(({ scheme }) => securityOf(scheme))),
    [images],
  );
  const figure = useCallback(
    (colour: ColourOf) => {
      const marks = [...ourMarks(points, onFront, state), ...reportedMarks(state), ...inQemu];
      return scatterFigure({ marks, shapeOf, state, width, height: HEIGHT }, colour);
    },
    [points, onFront, inQemu, state, shapeOf, width],
  );

  const title = `${WORKLOAD_LABELS[state.workload]}: cycles against ${SIZE_LABELS[state.size]}`;
  const front = [...onFront].map(({ design, security }) => `${designLabel(design)} (${security})`);
  const label = `${title}. On a Pareto front: ${front.join(', ') || 'none'}. The tables below hold the same figures.`;
  const showsReports = state.showReported && reportsApply(state);
  const circle = shapeOf(undefined).path;
  return (
    <View
      id="scatter"
      title={title}
      className="card stack trade-scatter"
      aria-label="Cycles against size"
      caveats={scatterCaveats(points, state, inQemu.length > 0)}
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
          <Checkbox
            checked={state.scale === 'log'}
            onChange={(log) => update({ scale: log ? 'log' : 'linear' })}
          >
            Log axes
          </Checkbox>
          <Checkbox
            disabled={!reportsApply(state)}
            checked={showsReports}
            onChange={(showReported) => update({ showReported })}
          >
            Reported
          </Checkbox>
        </div>
      </div>
      <div ref={frame} className="trade-plot" style={{ height: HEIGHT }}>
        {points.length === 0 && <p className="muted">None of these images has that operation.</p>}
        {points.length > 0 && width > 0 && (
          <Chart label={label} figure={figure} height={HEIGHT} onPick={onPick} />
        )}
      </div>
      <ul className="bare row trade-key small" aria-label="Key">
        <li>
          <Glyph path="M-8-5L8 5" kind="front" />
          <Term of="paretoFront">Pareto front, by security</Term>
        </li>
        {points.some(({ design }) => design.yours) && (
          <li>
            <Glyph path={circle} kind="yours" />
            Yours
          </li>
        )}
        {showsReports && (
          <li>
            <Glyph path={circle} kind="reported" />
            <Term of="reported">Reported</Term>
          </li>
        )}
        {inQemu.length > 0 && (
          <li>
            <Glyph path={QEMU_SHAPE.path} kind="qemu" />
            Ours on a Cortex-M4, {M4_ORIGIN}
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
