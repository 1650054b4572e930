import type { Annotations, Data, Shape } from 'plotly.js';
import { formatCount, formatMilliseconds } from '../../core/format';
import type { TradeoffsState } from '../../core/links/tradeoffs-link';
import { SIZE_LABELS } from '../../core/tradeoffs/comparison';
import { sramBytes } from '../../core/tradeoffs/fit';
import type { ColourOf, Figure } from '../parts/Chart';
import { axisOver, type Axis } from './axis';
import { along, NEAR, placeLabels, type Spot } from './labels';
import type { Mark, ShapeOf } from './marks';

export interface Scene {
  readonly marks: readonly Mark[];
  readonly shapeOf: ShapeOf;
  readonly state: TradeoffsState;
  readonly width: number;
  readonly height: number;
}

const MARGIN = { l: 74, r: 8, t: 4, b: 48 };
/** The band under the plot, for RAM figures whose cycles do not compare. */
const STRIP_PIXELS = 34;

/** Drawn in this order, and labelled in the reverse. */
const STYLES = {
  unfit: {
    colour: '--control-line',
    text: '--muted',
    opacity: 0.35,
    size: 11,
    font: 13,
    reach: NEAR,
  },
  reported: { colour: '--muted', text: '--muted', opacity: 1, size: 11, font: 13, reach: 45 },
  beaten: { colour: '--muted', text: '--ink', opacity: 1, size: 11, font: 14, reach: 45 },
  front: { colour: '--front', text: '--front', opacity: 1, size: 14, font: 15, reach: 130 },
} as const;
const KINDS = Object.keys(STYLES) as Mark['kind'][];

/** Plotly reads some HTML in its text. */
function plain(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

function markerTrace(
  marks: readonly Mark[],
  kind: Mark['kind'],
  shapeOf: ShapeOf,
  colour: ColourOf,
): Data {
  const { size, opacity, colour: name } = STYLES[kind];
  const hollow = kind === 'reported';
  const beyond = (end: 'min' | 'max'): number[] =>
    marks.map(({ range, cycles = 0 }) => Math.abs((range?.[end] ?? cycles) - cycles));
  return {
    type: 'scatter',
    mode: 'markers',
    x: marks.map(({ bytes }) => bytes),
    y: marks.map(({ cycles }) => cycles ?? 0),
    customdata: marks.map(({ id }) => id ?? null),
    hoverinfo: 'text',
    hovertext: marks.map(({ details: [title, ...rest] }) =>
      [`<b>${plain(title)}</b>`, ...rest.map(plain)].join('<br>'),
    ),
    opacity,
    marker: {
      symbol: hollow ? 'circle-open' : marks.map(({ security }) => shapeOf(security).symbol),
      size,
      color: colour(name),
      line: { width: hollow ? 2 : 1, color: colour('--surface') },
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

/** The corners of each front: a staircase, since nothing is built between two images. */
function staircases(marks: readonly Mark[]): Spot[][] {
  const front = marks.filter(({ kind }) => kind === 'front').sort((a, b) => a.bytes - b.bytes);
  return [...new Set(front.map(({ security }) => security))].map((security) =>
    front
      .filter((mark) => mark.security === security)
      .map(({ bytes, cycles = 0 }) => ({ x: bytes, y: cycles }))
      .flatMap((spot, i, all) => (i === 0 ? [spot] : [{ x: spot.x, y: all[i - 1].y }, spot])),
  );
}

/** Dashed lines at the room and the time that are left, where the axes can show them. */
function limits(
  { state: { conditions, size } }: Scene,
  x: Axis,
  y: Axis,
  colour: ColourOf,
): Partial<Shape>[] {
  const { chip, timeLimitMs, clockMHz, appRamBytes, appFlashBytes } = conditions;
  const line = { color: colour('--bad'), width: 1.5, dash: 'dash' } as const;
  const font = { size: 13, color: colour('--bad') };
  const shown = (axis: Axis, value: number): boolean =>
    axis.share(value) > 0 && axis.share(value) < 1;
  const shapes: Partial<Shape>[] = [];
  if (chip && size !== 'ram') {
    const room = size === 'flash' ? chip.flashBytes - appFlashBytes : sramBytes(chip) - appRamBytes;
    const label = { text: `${formatCount(room)} B free`, textposition: 'end', font } as const;
    if (shown(x, room))
      shapes.push({
        type: 'line',
        x0: room,
        x1: room,
        yref: 'y domain',
        y0: 0,
        y1: 1,
        line,
        label,
      });
  }
  if (timeLimitMs !== undefined) {
    const cycles = timeLimitMs * clockMHz * 1000;
    const label = { text: formatMilliseconds(timeLimitMs), textposition: 'start', font } as const;
    if (shown(y, cycles))
      shapes.push({
        type: 'line',
        y0: cycles,
        y1: cycles,
        xref: 'paper',
        x0: 0,
        x1: 1,
        line,
        label,
      });
  }
  return shapes;
}

function textWidth(text: string, font: string): number {
  const context = new OffscreenCanvas(1, 1).getContext('2d');
  if (context) context.font = `${font} ${getComputedStyle(document.body).fontFamily}`;
  return context?.measureText(text).width ?? 9 * text.length;
}

export function scatterFigure(scene: Scene, colour: ColourOf): Figure {
  const { marks, shapeOf, state } = scene;
  const plotted = marks.filter(({ cycles }) => cycles !== undefined);
  const strip = marks.filter(({ cycles }) => cycles === undefined);
  const width = scene.width - MARGIN.l - MARGIN.r;
  const fullHeight = scene.height - MARGIN.t - MARGIN.b;
  const height = fullHeight - (strip.length > 0 ? STRIP_PIXELS : 0);
  const stripShare = 1 - height / fullHeight;
  const x = axisOver(
    marks.map(({ bytes }) => bytes),
    state.scale,
    0.12,
  );
  const y = axisOver(
    plotted.map(({ cycles = 0 }) => cycles),
    state.scale,
    0.09,
  );
  const pixel = (spot: Spot): Spot => ({
    x: x.share(spot.x) * width,
    y: (1 - y.share(spot.y)) * height,
  });
  const pixelOf = ({ bytes, cycles = 0 }: Mark): Spot => pixel({ x: bytes, y: cycles });

  const fronts = staircases(marks);
  const rank = ({ kind, pinned }: Mark): number => (pinned ? KINDS.length : KINDS.indexOf(kind));
  const labelled = [...plotted].sort((a, b) => rank(b) - rank(a));
  const bold = ({ kind, pinned }: Mark): boolean => kind === 'front' || pinned === true;
  const placements = placeLabels(
    labelled.map((mark) => {
      const { font } = STYLES[mark.kind];
      const text = textWidth(mark.label, `${bold(mark) ? 'bold ' : ''}${font}px`);
      const { reach } = STYLES[mark.pinned ? 'front' : mark.kind];
      return { ...pixelOf(mark), width: text + 4, height: font + 4, reach };
    }),
    plotted.map(pixelOf),
    fronts.flatMap((corners) =>
      corners.slice(1).flatMap((to, i) => along(pixel(corners[i]), pixel(to))),
    ),
    { left: 0, top: 0, right: width, bottom: height },
  );
  const annotations = labelled.flatMap((mark, i): Partial<Annotations>[] => {
    if (!placements[i]) return [];
    const { dx, dy, far } = placements[i];
    const style = STYLES[mark.kind];
    const text = bold(mark) ? `<b>${plain(mark.label)}</b>` : plain(mark.label);
    return [
      {
        x: x.position(mark.bytes),
        y: y.position(mark.cycles ?? 0),
        text,
        font: { size: style.font, color: colour(style.text) },
        borderpad: 0,
        ax: dx,
        ay: dy,
        arrowhead: 0,
        arrowwidth: 1,
        standoff: 7,
        arrowcolor: far ? colour('--control-line') : 'rgba(0,0,0,0)',
      },
    ];
  });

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
      ...fronts.map((corners): Data => ({
        type: 'scatter',
        mode: 'lines',
        x: corners.map((corner) => corner.x),
        y: corners.map((corner) => corner.y),
        hoverinfo: 'skip',
        line: { color: colour('--front'), width: 2 },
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
        type: 'scatter',
        mode: 'markers',
        x: pinned.map(({ bytes }) => bytes),
        y: pinned.map(({ cycles = 0 }) => cycles),
        hoverinfo: 'skip',
        marker: { symbol: 'square-open', size: 22, color: colour('--ink'), line: { width: 1.5 } },
      },
      ...(strip.length > 0
        ? [{ ...markerTrace(strip, 'reported', shapeOf, colour), yaxis: 'y2' }]
        : []),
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
        title: { text: 'AVR cycles' },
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
