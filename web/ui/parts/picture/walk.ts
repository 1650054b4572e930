/** Redraws a piece of the page as SVG shapes and text, in the window's coordinates. */
import { outlineOf, paintBox } from './boxes';
import { copyDrawing } from './drawings';
import { boxOf, clipped, element, inset, isUnsaved, paint, rounded, type Box } from './svg';
import { paintText, textAt } from './text';
import './walk.css';

/** The boxes that cut off what they hold. */
type Clips = readonly Box[];

function inSight({ x, y, width, height }: Box, clips: Clips): boolean {
  return clips.every(
    (clip) =>
      x < clip.x + clip.width &&
      x + width >= clip.x &&
      y < clip.y + clip.height &&
      y + height >= clip.y,
  );
}

/** What a control shows is not among its children. */
function paintControl(
  source: Element,
  box: Box,
  style: CSSStyleDeclaration,
): Element[] | undefined {
  const ink = paint('fill', style.color);
  const bar = (share: number): Element[] => {
    const track = { ...box, y: box.y + box.height / 2 - 3, height: 6, rx: 3, ...ink };
    return [
      element('rect', { ...track, opacity: 0.2 }),
      element('rect', { ...track, width: share * box.width }),
    ];
  };
  const label = (text: string): Element[] => {
    const x = box.x + parseFloat(style.paddingLeft) + 2;
    return clipped({ ...inset(box, 1) }, [
      textAt(text, { x, y: box.y, height: box.height }, style),
    ]);
  };
  if (source instanceof HTMLProgressElement) return bar(Math.max(0, source.position));
  if (source instanceof HTMLSelectElement) return label(source.selectedOptions.item(0)?.text ?? '');
  if (!(source instanceof HTMLInputElement)) return undefined;
  const { type, value, min, max, checked } = source;
  if (type === 'range') return bar((+value - +min) / (+(max || 100) - +min));
  if (type !== 'checkbox' && type !== 'radio') return label(value);
  const frame = element('rect', {
    ...inset(box, 1),
    rx: 2,
    fill: 'none',
    ...paint('stroke', style.color),
  });
  return checked ? [frame, element('rect', { ...inset(box, 4), ...ink })] : [frame];
}

/** A pseudo-element cannot be measured, so a real one stands in for it for a moment. */
function paintPseudo(source: Element, which: 'before' | 'after', clips: Clips): Element[] {
  const style = getComputedStyle(source, `::${which}`);
  const text = /^"(.*?)"/.exec(style.content)?.[1];
  if (text === undefined || style.display === 'none') return [];
  const standIn = document.createElement('x-stand-in');
  for (const name of style) standIn.style.setProperty(name, style.getPropertyValue(name));
  standIn.textContent = text;
  source.setAttribute('data-standing-in', which);
  source[which === 'before' ? 'prepend' : 'append'](standIn);
  try {
    return paintElement(standIn, clips);
  } finally {
    standIn.remove();
    source.removeAttribute('data-standing-in');
  }
}

/** Positioned boxes are painted over their siblings, and a table's head may stick over its rows. */
function layerOf(node: Node): number {
  if (!(node instanceof Element)) return 0;
  const { position, zIndex } = getComputedStyle(node);
  return Number(zIndex) || (position === 'static' && node.localName !== 'thead' ? 0 : 0.5);
}

function paintContents(source: Element, style: CSSStyleDeclaration, clips: Clips): Element[] {
  const children = [...source.childNodes]
    .map((node) => ({ node, layer: layerOf(node) }))
    .sort((a, b) => a.layer - b.layer)
    .flatMap(({ node }) => {
      if (node instanceof Element) return paintElement(node, clips);
      if (!(node instanceof Text) || style.visibility !== 'visible') return [];
      return paintText(node, style, (box) => inSight(box, clips));
    });
  return [
    ...paintPseudo(source, 'before', clips),
    ...children,
    ...paintPseudo(source, 'after', clips),
  ];
}

function paintUpright(source: Element, style: CSSStyleDeclaration, clips: Clips): Element[] {
  const box = boxOf(source);
  const seen = style.visibility === 'visible' && inSight(box, clips);
  const own = seen
    ? [...source.getClientRects()].flatMap(({ x, y, width, height }) =>
        paintBox({ x, y, width, height }, style),
      )
    : [];
  if (source instanceof SVGSVGElement) return seen ? [...own, ...copyDrawing(source, box)] : [];
  const control = paintControl(source, box, style);
  if (control) return seen ? [...own, ...control] : [];

  const overflows =
    source.scrollWidth > source.clientWidth || source.scrollHeight > source.clientHeight;
  const outline = outlineOf(box, style);
  if (style.overflowX === 'visible' || !(overflows || outline.rx))
    return [...own, ...paintContents(source, style, clips)];
  const contents = paintContents(source, style, [...clips, box]);
  return contents.length > 0 ? [...own, ...clipped(outline, contents)] : own;
}

/** How the element is turned, mirrored or stretched. A mere shift shows in its box already. */
function distortionOf({ rotate, scale, transform }: CSSStyleDeclaration): DOMMatrix | undefined {
  const steps = [
    rotate === 'none' ? '' : `rotate(${rotate})`,
    scale === 'none' ? '' : `scale(${scale.replace(' ', ',')})`,
    transform === 'none' ? '' : transform,
  ];
  const { a, b, c, d } = new DOMMatrix(steps.join(' ').trim());
  const matrix = new DOMMatrix([a, b, c, d, 0, 0]);
  return matrix.isIdentity ? undefined : matrix;
}

/** Measures the element upright, then distorts the shapes about the centre that it had. */
function paintDistorted(source: Element, matrix: DOMMatrix, clips: Clips): Element[] {
  const centre = (sign: number): string => {
    const { x, y, width, height } = boxOf(source);
    return `translate(${rounded(sign * (x + width / 2))} ${rounded(sign * (y + height / 2))})`;
  };
  const shown = centre(1);
  const upright = { rotate: 'none', scale: 'none', transform: 'none' };
  const hold = source.animate([upright, upright], { duration: 1, fill: 'both' });
  try {
    const transform = `${shown} ${matrix.toString()} ${centre(-1)}`;
    return [element('g', { transform }, ...paintUpright(source, getComputedStyle(source), clips))];
  } finally {
    hold.cancel();
  }
}

function paintElement(source: Element, clips: Clips): Element[] {
  const style = getComputedStyle(source);
  const opacity = Number(style.opacity);
  if (isUnsaved(source) || opacity === 0) return [];
  if (style.display !== 'contents' && !source.checkVisibility()) return [];
  const matrix = distortionOf(style);
  const shapes = matrix
    ? paintDistorted(source, matrix, clips)
    : paintUpright(source, style, clips);
  return opacity < 1 && !(source instanceof SVGElement)
    ? [element('g', { opacity }, ...shapes)]
    : shapes;
}

export function redraw(source: Element): Element[] {
  return paintElement(source, []);
}
