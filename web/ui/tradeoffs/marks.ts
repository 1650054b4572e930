/** What the scatter shows, before any pixel is chosen. */
import type { ImageEntry } from '../../core/run/catalogue';
import type { CortexM4Entry } from '../../core/run/manifest';
import { groupBy } from '../../core/base/collections';
import { formatBytes, formatChipTime, formatCount } from '../../core/base/format';
import { familyOfImage } from '../../core/schemes/schemes';
import { CHOICES, valueLabel, valueOf } from '../../core/analysis/tradeoffs/choices';
import { paretoFronts, type Point, type Size } from '../../core/analysis/tradeoffs/comparison';
import {
  M4_ORIGIN,
  m4CostOf,
  m4RowsBeside,
  type M4Cost,
} from '../../core/analysis/tradeoffs/cortex-m4';
import { designLabel } from '../../core/analysis/tradeoffs/design';
import { describeEvidence, describeVerdict } from '../../core/analysis/tradeoffs/fit';
import { comparable, REPORTED, standingOf } from '../../core/analysis/tradeoffs/reported';
import type { TradeoffsState } from './tradeoffs-link';

export interface Mark {
  /** An image's id. A reported figure has none, nor has one from QEMU. */
  readonly id?: string;
  readonly kind: 'front' | 'beaten' | 'unfit' | 'reported' | 'qemu';
  readonly bytes: number;
  /** Undefined for another processor, whose cycles do not compare. */
  readonly cycles: number | undefined;
  readonly range?: { readonly min: number; readonly max: number };
  readonly security?: string;
  readonly pinned?: boolean;
  readonly yours?: boolean;
  /** Its label goes before others of its kind, and further afield. */
  readonly notable: boolean;
  readonly label: string;
  readonly details: readonly string[];
}

/** While one choice varies, its value names a point, unless two points share it. */
function labelOf({ design }: Point, all: readonly Point[], { vary }: TradeoffsState): string {
  const { image } = design;
  if (design.yours) return designLabel(design);
  const value = vary && valueOf(image, vary);
  const sharing = all.filter(({ design }) => vary && valueOf(design.image, vary) === value);
  if (!vary || value === undefined || sharing.length > 1) return designLabel(design);
  return vary === 'depth' ? `depth ${value}` : valueLabel(vary, value);
}

function isLandmark(image: ImageEntry): boolean {
  return familyOfImage(image).isLandmark?.(image) ?? true;
}

export function ourMarks(
  points: readonly Point[],
  onFront: ReadonlySet<Point>,
  state: TradeoffsState,
): Mark[] {
  return points.map((point) => {
    const { design, security, outcome } = point;
    const { cycles, range, fit, sizes } = outcome;
    return {
      id: design.image.id,
      kind: !fit.fits ? 'unfit' : onFront.has(point) ? 'front' : 'beaten',
      bytes: sizes[state.size],
      cycles,
      range,
      security,
      pinned: state.pinned.includes(design.image),
      yours: design.yours !== undefined,
      notable: state.vary !== undefined || (fit.fits && isLandmark(design.image)),
      label: labelOf(point, points, state),
      details: [
        designLabel(design),
        `${security}; ${design.origin === 'measured' ? 'measured here' : 'recorded'}`,
        `${formatCount(cycles)} cycles, ${formatChipTime(cycles, state.conditions.clockMHz)}`,
        ...(range ? [`${formatCount(range.min)} to ${formatCount(range.max)} by seed`] : []),
        `${formatBytes(sizes.ram)} RAM, ${formatBytes(sizes.flash)} flash`,
        `${describeVerdict(design, fit)} (${describeEvidence(fit)})`,
      ],
    };
  });
}

/** Reports go with a scheme, so they are left out while kernels are compared. */
export function reportsApply({ vary, filter, size }: TradeoffsState): boolean {
  const byKernel = CHOICES.some((choice) => choice !== 'scheme' && filter[choice]);
  return !vary && !byKernel && size !== 'buffers';
}

export function reportedMarks(state: TradeoffsState): Mark[] {
  if (!state.showReported || !reportsApply(state)) return [];
  return REPORTED.flatMap((report): Mark[] => {
    const { cycles, ram, flash } = comparable(report, state.workload);
    const bytes = state.size === 'flash' ? flash : ram;
    const onAvr = report.platform === 'AVR';
    const { scheme: schemes } = state.filter;
    // An AVR scheme that we lack joins any comparison of several.
    const wanted =
      !schemes || (report.scheme ? schemes.includes(report.scheme) : onAvr && schemes.length > 1);
    if (!wanted || bytes === undefined || (onAvr && cycles === undefined)) return [];
    const label = `${report.label}, ${standingOf(report)}`;
    const figures = `${cycles === undefined ? '' : `${formatCount(cycles)} cycles, `}${formatBytes(bytes)}`;
    const details = [label, `${figures} on ${report.platform}`, report.source];
    return [{ kind: 'reported', bytes, cycles, notable: true, label, details }];
  });
}

const NEARLY = 0.02;

/** Ours on a Cortex-M4. They share the reports' band, and come and go with it. */
export function qemuMarks(
  points: readonly Point[],
  images: readonly CortexM4Entry[] | undefined,
  state: TradeoffsState,
): Mark[] {
  if (!state.showReported || !reportsApply(state) || state.size !== 'ram') return [];
  const designs = points.map(({ design }) => design);
  const costs = m4RowsBeside(designs, images).flatMap((row) => {
    const cost = m4CostOf(row, state.workload);
    return cost ? { ...cost, label: row.label } : [];
  });
  // Those that nearly coincide share a mark, or one would hide the other's text.
  const placeOf = ({ stackBytes }: M4Cost): number =>
    costs.find((other) => Math.abs(other.stackBytes / stackBytes - 1) < NEARLY)?.stackBytes ??
    stackBytes;
  return [...groupBy(costs, placeOf)].map(([bytes, alike]) => {
    const label = `Ours on a Cortex-M4, ${M4_ORIGIN}`;
    const figures = alike.flatMap((it) => [
      `${it.label}: ${formatBytes(it.stackBytes)} RAM,`,
      `${formatCount(it.instructions)} instructions (not cycles)`,
    ]);
    return {
      kind: 'qemu',
      bytes,
      cycles: undefined,
      notable: true,
      label,
      details: [label, ...figures],
    };
  });
}

/** No security claim has this shape. */
export const QEMU_SHAPE = { symbol: 'x-thin-open', path: 'M-5-5L5 5M-5 5L5-5' } as const;

/** Plotly's name for each, and its outline for the key. */
const SHAPES = [
  { symbol: 'circle', path: 'M-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0' },
  { symbol: 'triangle-down', path: 'M-7-5H7L0 7Z' },
  { symbol: 'diamond', path: 'M0-7L7 0L0 7L-7 0Z' },
  { symbol: 'square', path: 'M-5.5-5.5h11v11h-11Z' },
  { symbol: 'triangle-up', path: 'M-7 5H7L0-7Z' },
  { symbol: 'cross', path: 'M-2-7h4v5h5v4h-5v5h-4v-5h-5v-4h5Z' },
  { symbol: 'triangle-left', path: 'M5-7V7L-7 0Z' },
  { symbol: 'star', path: 'M0-7L1.8-2.3H7L2.8 1L4.3 6.5L0 3.2L-4.3 6.5L-2.8 1L-7-2.3H-1.8Z' },
  { symbol: 'triangle-right', path: 'M-5-7V7L7 0Z' },
  { symbol: 'hourglass', path: 'M-6-6H6L-6 6H6Z' },
  { symbol: 'bowtie', path: 'M-6-6V6L6-6V6Z' },
  { symbol: 'pentagon', path: 'M0-7L6.7-2.2L4.1 5.7H-4.1L-6.7-2.2Z' },
] as const;

export type ShapeOf = (security: string | undefined) => (typeof SHAPES)[number];

/** Given every claim there is, so that a shape keeps its meaning whatever is shown. */
export function shapesFor(securities: readonly string[]): ShapeOf {
  const distinct = [...new Set<string | undefined>(securities)];
  return (security) => SHAPES[Math.max(0, distinct.indexOf(security)) % SHAPES.length];
}

/** Drawn in this order, and labelled in the reverse. */
export const STYLES = {
  unfit: {
    colour: '--control-line',
    text: '--muted',
    opacity: 0.45,
    size: 11,
    font: 13,
  },
  reported: { colour: '--muted', text: '--muted', opacity: 1, size: 11, font: 13 },
  qemu: { colour: '--ink', text: '--ink', opacity: 1, size: 9, font: 13 },
  beaten: { colour: '--muted', text: '--ink', opacity: 1, size: 11, font: 14 },
  front: { colour: '--front', text: '--front', opacity: 1, size: 14, font: 15 },
} as const;
/** A user's file has a ring and a label of this colour. */
export const YOURS_COLOUR = '--operand-b';
export const KINDS = Object.keys(STYLES) as Mark['kind'][];

/** Plotly reads some HTML in its text. */
export function plain(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

export function pointsOnFront(points: readonly Point[], size: Size): ReadonlySet<Point> {
  return new Set([...paretoFronts(points, size).values()].flat());
}
