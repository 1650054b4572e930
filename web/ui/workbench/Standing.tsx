import { memo, useRef, type ReactNode } from 'react';
import { RIVALS } from '../../core/analysis/tradeoffs/choices';
import type { EntryFigures } from '../../core/analysis/verdict/ranking';
import { exchangeCost } from '../../core/analysis/workbench/costs';
import { formatBytes, formatCount, plural } from '../../core/base/format';
import { imageLabel, NOT_CONSTANT_TIME, type ImageEntry } from '../../core/run/catalogue';
import type { Report } from '../../worker/examine';
import { linearScale, roundAxis } from '../parts/scales';
import { useWidth } from '../parts/useWidth';

const HEIGHT = 150;
const MARGIN = { left: 46, right: 18, top: 10, bottom: 22 };

interface StandingProps {
  readonly images: readonly ImageEntry[];
  readonly scheme: string;
  readonly report: Report;
  readonly stale: boolean;
}

function describe(label: string, { cycles, stackBytes }: EntryFigures): string {
  return `${label}: ${formatCount(cycles)} cycles, ${formatBytes(stackBytes)} of stack`;
}

/** This design's exchange among those of the shipped images of its scheme, and of its rivals. */
export const Standing = memo(function Standing({
  images,
  scheme,
  report,
  stale,
}: StandingProps): ReactNode {
  const holder = useRef<HTMLDivElement>(null);
  const width = useWidth(holder);
  const schemes = RIVALS.includes(scheme) ? RIVALS : [scheme];
  const shipped = images.flatMap((image) => {
    const cost = schemes.includes(image.scheme) && exchangeCost(image.recorded, image.flashBytes);
    return cost ? { ...cost, image } : [];
  });
  const before = report.before.exchange;
  const own = report.checks[0].status === 'failed' ? undefined : report.after.exchange;
  const all = [...shipped, ...[before, own].flatMap((it) => it ?? [])];
  const [across, up] = (['stackBytes', 'cycles'] as const).map((metric) =>
    roundAxis(0, Math.max(...all.map((figures) => figures[metric]))),
  );
  const x = linearScale([0, across.max], [MARGIN.left, width - MARGIN.right]);
  const y = linearScale([0, up.max], [HEIGHT - MARGIN.bottom, MARGIN.top]);
  const at = ({ stackBytes, cycles }: EntryFigures): { cx: number; cy: number } => ({
    cx: x(stackBytes),
    cy: y(cycles),
  });
  const beaten = (metric: 'cycles' | 'stackBytes'): number =>
    shipped.filter((other) => own && own[metric] < other[metric]).length;
  const leaks = report.checks.some(({ id, status }) => id === 'timing' && status === 'failed');
  const summary = own
    ? `Of ${plural(shipped.length, 'shipped image')}, it is faster than ${beaten('cycles')} and needs less stack than ${beaten('stackBytes')}${leaks ? `, but it is ${NOT_CONSTANT_TIME}` : ''}.`
    : 'It joins the shipped images once an exchange has been right.';
  const onLeft = own && x(own.stackBytes) > width - 120;

  return (
    <div className="card stack" data-stale={stale}>
      <div className="spread">
        <h2>Among the shipped</h2>
        <p className="muted small">{stale ? 'Stale' : 'Cycles of an exchange, by stack'}</p>
      </div>
      <div ref={holder} className="bench-standing">
        <svg width={width} height={HEIGHT} role="img" aria-label={summary}>
          {up.ticks.map((tick) => (
            <g key={tick} transform={`translate(0 ${y(tick)})`}>
              <line x1={x(0)} x2={x(across.max)} />
              <text x={MARGIN.left - 6} dy="0.35em" textAnchor="end">
                {tick > 0 ? `${tick / 1e6} M` : 0}
              </text>
            </g>
          ))}
          {across.ticks.map((tick) => (
            <text
              key={tick}
              x={x(tick)}
              y={HEIGHT - 4}
              textAnchor={tick === across.max ? 'end' : 'middle'}
            >
              {tick > 0 ? formatBytes(tick) : 0}
            </text>
          ))}
          {shipped.map((point) => (
            <circle key={point.image.id} r={3.5} {...at(point)}>
              <title>{describe(imageLabel(point.image), point)}</title>
            </circle>
          ))}
          {own && (
            <g className="own">
              {before && (
                <path
                  d={`M${x(before.stackBytes)} ${y(before.cycles)}L${at(own).cx} ${at(own).cy}`}
                />
              )}
              <circle r={6} {...at(own)}>
                <title>{describe('This design', own)}</title>
              </circle>
              <text
                x={at(own).cx + (onLeft ? -10 : 10)}
                y={at(own).cy - 7}
                textAnchor={onLeft ? 'end' : 'start'}
              >
                This design
              </text>
            </g>
          )}
        </svg>
      </div>
      <p className="muted small">{summary}</p>
    </div>
  );
});
