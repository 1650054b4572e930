import type { Data, PlotData, Shape } from 'plotly.js';
import { groupBy } from '../../core/base/collections';
import { sramBytes } from '../../core/program/chips';
import { formatBytes, formatMilliseconds } from '../../core/base/format';
import { SIZE_LABELS } from '../../core/analysis/tradeoffs/comparison';
import type { ColourOf, Figure } from '../parts/Chart';
import { annotate } from './annotations';
import { axisOver, type Axis } from './axis';
import { KINDS, plain, QEMU_SHAPE, STYLES, YOURS_COLOUR, type Mark, type ShapeOf } from './marks';
import type { TradeoffsState } from './tradeoffs-link';

export interface Scene {
  readonly marks: readonly Mark[];
  readonly shapeOf: ShapeOf;
  readonly state: TradeoffsState;
  readonly width: number;
  readonly height: number;
}

const MARGIN = { l: 76, r: 8, t: 4, b: 48 };
/** The band under the plot, for RAM figures whose cycles do not compare. */
const STRIP_PIXELS = 34;
/** Ours lie above the reported ones, on an axis from -1 to 1. */
const LANE = 0.45;

function traceOf(marks: readonly Mark[]): Partial<PlotData> {
  const [x, y] = [marks.map(({ bytes }) => bytes), marks.map(({ cycles }) => cycles ?? 0)];
  return { type: 'scatter', mode: 'markers', x, y, hoverinfo: 'skip' };
}

function markerTrace(
  marks: readonly Mark[],
  kind: Mark['kind'],
  shapeOf: ShapeOf,
  colour: ColourOf,
): Data {
  const { size, opacity, colour: name } = STYLES[kind];
  const outline = { reported: 'circle-open', qemu: QEMU_SHAPE.symbol }[kind as string];
  const beyond = (end: 'min' | 'max'): number[] =>
    marks.map(({ range, cycles = 0 }) => Math.abs((range?.[end] ?? cycles) - cycles));
  return {
    ...traceOf(marks),
    customdata: marks.map(({ id }) => id ?? null),
    hoverinfo: 'text',
    hovertext: marks.map(({ details: [title, ...rest] }) =>
      [`<b>${plain(title)}</b>`, ...rest.map(plain)].join('<br>'),
    ),
    opacity,
    marker: {
      symbol: outline ?? marks.map(({ security }) => shapeOf(security).symbol),
      size,
      color: colour(name),
      line: { width: outline ? 2 : 1, color: colour('--surface') },
    },
    error_y: {
      type: 'data',
      visible: marks.some(({ range }) => range),
      symmetric: false,
      array: beyond('max'),
      arrayminus: beyond('min'),
      color: colour(name),
      width: 0,
    },
  };
}

function frontsIn(marks: readonly Mark[]): Mark[][] {
  const front = marks.filter(({ kind }) => kind === 'front').sort((a, b) => a.bytes - b.bytes);
  const claims = new Set(front.map(({ security }) => security));
  return [...claims].map((claim) => front.filter(({ security }) => security === claim));
}

/** Dashed lines at the room and the time that are left, where the axes can show them. */
function limits(
  { state: { conditions, size } }: Scene,
  x: Axis,
  y: Axis,
  colour: ColourOf,
): Partial<Shape>[] {
  const { chip, timeLimitMs, clockMHz, appRamBytes, appFlashBytes } = conditions;
  const dashed = {
    type: 'line',
    line: { color: colour('--bad'), width: 1.5, dash: 'dash' },
  } as const;
  const font = { size: 13, color: colour('--bad') };
  const shown = (axis: Axis, value: number): boolean =>
    axis.share(value) > 0 && axis.share(value) < 1;
  const shapes: Partial<Shape>[] = [];
  if (chip && size !== 'ram') {
    const room = size === 'flash' ? chip.flashBytes - appFlashBytes : sramBytes(chip) - appRamBytes;
    const label = {
      text: `${formatBytes(room)} free`,
      textposition: 'end',
      textangle: 0,
      xanchor: 'right',
      yanchor: 'top',
      font,
    } as const;
    if (shown(x, room))
      shapes.push({ ...dashed, x0: room, x1: room, yref: 'y domain', y0: 0, y1: 1, label });
  }
  if (timeLimitMs !== undefined) {
    const cycles = timeLimitMs * clockMHz * 1000;
    const label = { text: formatMilliseconds(timeLimitMs), textposition: 'start', font } as const;
    if (shown(y, cycles))
      shapes.push({ ...dashed, y0: cycles, y1: cycles, xref: 'paper', x0: 0, x1: 1, label });
  }
  return shapes;
}

export function scatterFigure(scene: Scene, colour: ColourOf): Figure {
  const { marks, shapeOf, state } = scene;
  const plotted = marks.filter(({ cycles }) => cycles !== undefined);
  const strip = marks.filter(({ cycles }) => cycles === undefined);
  const lanes = groupBy(strip, ({ kind }) => kind);
  const width = scene.width - MARGIN.l - MARGIN.r;
  const fullHeight = scene.height - MARGIN.t - MARGIN.b;
  const height = fullHeight - (strip.length > 0 ? STRIP_PIXELS : 0);
  const stripShare = 1 - height / fullHeight;
  const x = axisOver(
    marks.map(({ bytes }) => bytes),
    state.scale,
    0.12,
    width,
  );
  const y = axisOver(
    plotted.map(({ cycles = 0 }) => cycles),
    state.scale,
    0.09,
    height,
  );
  const fronts = frontsIn(marks);
  const annotations = annotate(plotted, fronts, { x, y, width, height }, colour);

  const pinned = plotted.filter((mark) => mark.pinned);
  const grid = { gridcolor: colour('--sunken'), linecolor: colour('--line'), showline: true };
  const stripName = {
    text: 'Cortex-M4<br>RAM only',
    ...({ xref: 'paper', x: 0, xanchor: 'right', yref: 'y2', y: 0 } as const),
    showarrow: false,
    font: { size: 13, color: colour('--muted') },
  };
  const band = {
    type: 'rect',
    xref: 'paper',
    yref: 'paper',
    x0: 0,
    x1: 1,
    y0: 0,
    y1: stripShare,
    layer: 'below',
  } as const;
  return {
    data: [
      ...fronts.map((front): Data => ({
        ...traceOf(front),
        mode: 'lines',
        line: { color: colour('--front'), width: fronts.length > 4 ? 1 : 2 },
      })),
      ...KINDS.map((kind) =>
        markerTrace(
          plotted.filter((mark) => mark.kind === kind),
          kind,
          shapeOf,
          colour,
        ),
      ),
      {
        ...traceOf(plotted.filter((mark) => mark.yours)),
        marker: {
          symbol: 'circle-open',
          size: 22,
          color: colour(YOURS_COLOUR),
          line: { width: 3 },
        },
      },
      {
        ...traceOf(pinned),
        marker: { symbol: 'square-open', size: 22, color: colour('--ink'), line: { width: 1.5 } },
      },
      ...[...lanes].map(([kind, lane]) => ({
        ...markerTrace(lane, kind, shapeOf, colour),
        y: lane.map(() => (lanes.size === 1 ? 0 : kind === 'qemu' ? LANE : -LANE)),
        yaxis: 'y2',
      })),
    ],
    layout: {
      width: scene.width,
      margin: MARGIN,
      showlegend: false,
      dragmode: false,
      hovermode: 'closest',
      hoverlabel: {
        align: 'left',
        bgcolor: colour('--ink'),
        bordercolor: colour('--ink'),
        font: { size: 14, color: colour('--surface') },
      },
      xaxis: {
        ...x.layout,
        ...grid,
        anchor: strip.length > 0 ? 'y2' : 'y',
        tickformat: ',d',
        title: { text: `${SIZE_LABELS[state.size]} in bytes`, standoff: 6 },
      },
      yaxis: {
        ...y.layout,
        ...grid,
        domain: [stripShare, 1],
        tickformat: '.3~s',
        title: { text: 'AVR cycles', standoff: 8 },
      },
      ...(strip.length > 0 && {
        yaxis2: { domain: [0, stripShare], range: [-1, 1], visible: false, fixedrange: true },
      }),
      shapes: [
        ...limits(scene, x, y, colour),
        ...(strip.length > 0
          ? [{ ...band, fillcolor: colour('--sunken'), line: { width: 0 } }]
          : []),
      ],
      annotations: [...annotations, ...(strip.length > 0 ? [stripName] : [])],
    },
  };
}
