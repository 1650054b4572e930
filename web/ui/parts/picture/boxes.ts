/** What CSS paints for one box, as shapes: shadows, background, borders and outline. */
import {
  clipped,
  defined,
  element,
  inset,
  isClear,
  paint,
  rounded,
  splitColour,
  type Attributes,
  type Box,
} from './svg';

const SIDES = ['top', 'right', 'bottom', 'left'] as const;
const COLOUR = /(?:rgba?|color)\([^)]*\)/;
const DIRECTION_DEGREES: Readonly<Partial<Record<string, number>>> = {
  'to top': 0,
  'to right': 90,
  'to left': 270,
};

interface Line {
  readonly width: number;
  readonly style: string;
  readonly colour: string;
}

function length(value: string | undefined, whole: number): number {
  const number = parseFloat(value ?? '');
  return value?.endsWith('%') ? (number * whole) / 100 : number;
}

/** The items of a list, whose brackets may hold commas too. */
function items(list: string): string[] {
  return list.split(/,\s*(?![^(]*\))/);
}

/** The box as the attributes of a `<rect>`, `by` pixels inside its edge. */
export function outlineOf(box: Box, style: CSSStyleDeclaration, by = 0): Attributes {
  const most = Math.min(box.width, box.height) / 2;
  const radius = Math.min(length(style.borderTopLeftRadius, box.width), most);
  return { ...inset(box, by), rx: radius > Math.max(by, 0) ? radius - by : undefined };
}

function stroked({ width, style, colour }: Line): Attributes {
  const dashes = { dashed: `${3 * width} ${2 * width}`, dotted: `${width} ${width}` }[style];
  return {
    fill: 'none',
    ...paint('stroke', colour),
    'stroke-width': width,
    'stroke-dasharray': dashes,
  };
}

function lineOf(style: CSSStyleDeclaration, name: string): Line {
  const part = (ending: string): string => style.getPropertyValue(`${name}-${ending}`);
  const width = part('style') === 'none' ? 0 : parseFloat(part('width'));
  return { width, style: part('style'), colour: part('color') };
}

function shows({ width, colour }: Line): boolean {
  return width > 0 && !isClear(colour);
}

function borders(box: Box, style: CSSStyleDeclaration): Element[] {
  const lines = SIDES.map((side) => lineOf(style, `border-${side}`));
  const [top, right, bottom, left] = lines;
  if (!lines.some(shows)) return [];
  if (lines.every((line) => JSON.stringify(line) === JSON.stringify(top)))
    return [element('rect', { ...outlineOf(box, style, top.width / 2), ...stroked(top) })];

  // Sides meet on a diagonal, which is also how CSS draws a triangle.
  const corners = (share: number): string[] => {
    const [x0, x1] = [box.x + share * left.width, box.x + box.width - share * right.width];
    const [y0, y1] = [box.y + share * top.width, box.y + box.height - share * bottom.width];
    return [
      [x0, y0],
      [x1, y0],
      [x1, y1],
      [x0, y1],
      [x0, y0],
    ].map((point) => point.map(rounded).join());
  };
  const [outer, middle, inner] = [corners(0), corners(0.5), corners(1)];
  const shapes = lines.flatMap((line, i) => {
    if (!shows(line)) return [];
    if (line.style !== 'solid')
      return element('path', { d: `M${middle[i]} ${middle[i + 1]}`, ...stroked(line) });
    const d = `M${outer[i]} ${outer[i + 1]} ${inner[i + 1]} ${inner[i]}z`;
    return element('path', { d, ...paint('fill', line.colour) });
  });
  const outline = outlineOf(box, style);
  return outline.rx ? clipped(outline, shapes) : shapes;
}

/** Sharp shadows mark things, as rings and bars. Blurred ones are decoration, and are left out. */
function shadows(box: Box, style: CSSStyleDeclaration): Element[] {
  return items(style.boxShadow).flatMap((shadow) => {
    const colour = COLOUR.exec(shadow)?.[0];
    const [dx, dy, blur, spread] = shadow.replace(COLOUR, '').trim().split(' ').map(parseFloat);
    if (!colour || blur > 0) return [];
    const inward = shadow.endsWith('inset') ? 1 : -1;
    if (dx === 0 && dy === 0) {
      const ring = stroked({ width: spread, style: 'solid', colour });
      return element('rect', { ...outlineOf(box, style, (inward * spread) / 2), ...ring });
    }
    const moved = inset({ ...box, x: box.x + dx, y: box.y + dy }, inward * spread);
    const d = [box, moved]
      .map(({ x, y, width, height }) => `M${x} ${y}h${width}v${height}h${-width}z`)
      .join('');
    const between = element('path', { d, 'fill-rule': 'evenodd', ...paint('fill', colour) });
    return clipped(outlineOf(inward > 0 ? box : moved, style), [between]);
  });
}

function gradient(whole: Box, style: CSSStyleDeclaration): Element[] {
  const [, repeats, list] =
    /^(repeating-)?linear-gradient\((.*)\)$/.exec(style.backgroundImage) ?? [];
  if (!list) return [];
  const sizes = style.backgroundSize.split(' ');
  const width = length(sizes[0], whole.width) || whole.width;
  const height = length(sizes[1], whole.height) || whole.height;
  const x = whole.x + length(style.backgroundPositionX, whole.width - width);
  const y = whole.y + length(style.backgroundPositionY, whole.height - height);

  const parts = items(list);
  const degrees = COLOUR.test(parts[0])
    ? 180
    : (DIRECTION_DEGREES[parts[0]] ?? parseFloat(parts[0]));
  const [dx, dy] = [Math.sin((degrees * Math.PI) / 180), -Math.cos((degrees * Math.PI) / 180)];
  const span = Math.abs(width * dx) + Math.abs(height * dy);
  const stops = parts
    .filter((part) => COLOUR.test(part))
    .flatMap((part, i, all) =>
      part
        .replace(COLOUR, '')
        .trim()
        .split(' ')
        .map((place) => ({
          ...splitColour(COLOUR.exec(part)?.[0] ?? ''),
          at: place ? length(place, span) : (span * i) / Math.max(1, all.length - 1),
        })),
    );
  const period = repeats ? Math.max(...stops.map(({ at }) => at)) : span;
  const [x1, y1] = [x + (width - dx * span) / 2, y + (height - dy * span) / 2];
  const [definition, fill] = defined(
    'linearGradient',
    {
      gradientUnits: 'userSpaceOnUse',
      spreadMethod: repeats && 'repeat',
      x1,
      y1,
      x2: x1 + dx * period,
      y2: y1 + dy * period,
    },
    ...stops.map(({ colour, opacity, at }) =>
      element('stop', { offset: at / period, 'stop-color': colour, 'stop-opacity': opacity }),
    ),
  );
  return [definition, element('rect', { ...outlineOf({ x, y, width, height }, style), fill })];
}

export function paintBox(box: Box, style: CSSStyleDeclaration): Element[] {
  if (box.width === 0 || box.height === 0) return [];
  const background = isClear(style.backgroundColor)
    ? []
    : [element('rect', { ...outlineOf(box, style), ...paint('fill', style.backgroundColor) })];
  const outline = lineOf(style, 'outline');
  const by = -parseFloat(style.outlineOffset) - outline.width / 2;
  return [
    ...background,
    ...gradient(box, style),
    ...shadows(box, style),
    ...borders(box, style),
    ...(shows(outline)
      ? [element('rect', { ...outlineOf(box, style, by), ...stroked(outline) })]
      : []),
  ];
}
