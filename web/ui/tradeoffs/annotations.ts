/** The scatter's labels, as Plotly takes them. */
import type { Annotations } from 'plotly.js';
import type { ColourOf } from '../parts/Chart';
import type { Axis } from './axis';
import { along, NEAR, placeLabels, type Spot } from './labels';
import { KINDS, plain, STYLES, YOURS_COLOUR, type Mark } from './marks';

/** The area inside the axes, in pixels. */
interface Plot {
  readonly x: Axis;
  readonly y: Axis;
  readonly width: number;
  readonly height: number;
}

const MAX_LINE_CHARACTERS = 26;
/** Of the plot's width. */
const MAX_LINE_SHARE = 0.8;
const MAX_LINE_PIXELS = 260;
const REACH_PIXELS = { unfit: NEAR, usual: 30, notable: 110 };

function textWidth(text: string, font: string): number {
  const context = new OffscreenCanvas(1, 1).getContext('2d');
  if (context) context.font = `${font} ${getComputedStyle(document.body).fontFamily}`;
  return context?.measureText(text).width ?? 9 * text.length;
}

function fontOf(mark: Mark): string {
  return `${isBold(mark) ? 'bold ' : ''}${STYLES[mark.kind].font}px`;
}

/** Cut in the middle, since builds' names often differ only at one end. */
function shortened(line: string, font: string, room: number): string {
  const characters = [...line];
  let text = line;
  for (
    let half = Math.min(characters.length >> 1, MAX_LINE_CHARACTERS);
    half > 1 && textWidth(text, font) > room;
    half--
  ) {
    text = [...characters.slice(0, half), '…', ...characters.slice(1 - half)].join('');
  }
  return text;
}

/** A long label breaks before its last bracket or comma. The user's own is also cut to fit. */
function linesOf(mark: Mark, plotWidth: number): string[] {
  const { label, yours } = mark;
  const cut = Math.max(label.lastIndexOf(' ('), yours ? 0 : label.lastIndexOf(', ') + 1);
  const room = Math.min(MAX_LINE_PIXELS, MAX_LINE_SHARE * plotWidth);
  const breaks =
    label.length > MAX_LINE_CHARACTERS || (yours && textWidth(label, fontOf(mark)) > room);
  if (!breaks || cut <= 0) return [label];
  const name = label.slice(0, cut);
  return [yours ? shortened(name, fontOf(mark), room) : name, label.slice(cut + 1)];
}

function isBold({ kind, pinned, yours }: Mark): boolean {
  return kind === 'front' || pinned === true || yours === true;
}

function precedence(mark: Mark): number {
  const tier = mark.yours ? 4 : mark.pinned ? 3 : isBold(mark) ? 2 : mark.notable ? 1 : 0;
  return tier * KINDS.length + KINDS.indexOf(mark.kind);
}

export function annotate(
  marks: readonly Mark[],
  fronts: readonly (readonly Mark[])[],
  { x, y, width, height }: Plot,
  colour: ColourOf,
): Partial<Annotations>[] {
  const spotOf = ({ bytes, cycles = 0 }: Mark): Spot => ({
    x: x.share(bytes) * width,
    y: (1 - y.share(cycles)) * height,
  });
  const ordered = [...marks].sort((a, b) => precedence(b) - precedence(a));
  const placements = placeLabels(
    ordered.map((mark) => {
      const { font } = STYLES[mark.kind];
      const lines = linesOf(mark, width).map((line) => textWidth(line, fontOf(mark)));
      const reach =
        REACH_PIXELS[
          isBold(mark) || mark.notable ? 'notable' : mark.kind === 'unfit' ? 'unfit' : 'usual'
        ];
      return {
        ...spotOf(mark),
        width: Math.max(...lines) + 4,
        height: lines.length * (font + 4),
        reach,
        essential: mark.yours === true || mark.pinned,
      };
    }),
    marks.map(spotOf),
    fronts.flatMap((front) =>
      front.slice(1).flatMap((to, i) => along(spotOf(front[i]), spotOf(to))),
    ),
    { left: 0, top: 0, right: width, bottom: height },
  );
  return ordered.flatMap((mark, i) => {
    if (!placements[i]) return [];
    const { dx, dy, far } = placements[i];
    const style = STYLES[mark.kind];
    const text = linesOf(mark, width).map(plain).join('<br>');
    return {
      x: x.position(mark.bytes),
      y: y.position(mark.cycles ?? 0),
      text: isBold(mark) ? `<b>${text}</b>` : text,
      font: {
        size: style.font,
        color: colour(
          mark.yours ? YOURS_COLOUR : mark.pinned && mark.kind !== 'front' ? '--ink' : style.text,
        ),
      },
      // A limit's dashes must not run through the text.
      bgcolor: colour('--surface'),
      borderpad: 0,
      ax: dx,
      ay: dy,
      arrowhead: 0,
      arrowwidth: 1,
      standoff: 7,
      arrowcolor: far ? colour('--control-line') : 'rgba(0,0,0,0)',
    };
  });
}
