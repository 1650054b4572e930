/** Making the elements of a saved picture. */

const SVG = 'http://www.w3.org/2000/svg';

export type Attributes = Readonly<Record<string, string | number | undefined>>;

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export function rounded(value: number): number {
  return Math.round(value * 100) / 100;
}

export function setAttributes(target: Element, attributes: Attributes): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) continue;
    target.setAttribute(name, String(typeof value === 'number' ? rounded(value) : value));
  }
}

export function element(
  tag: string,
  attributes: Attributes,
  ...children: (Node | string)[]
): Element {
  const made = document.createElementNS(SVG, tag);
  setAttributes(made, attributes);
  made.append(...children);
  return made;
}

export function isUnsaved(source: Element): boolean {
  // A button that only acts means nothing on paper. One that can be pressed in shows a choice.
  return source.matches('[data-screen-only], .visually-hidden, button.button:not([aria-pressed])');
}

export function boxOf(source: Element | Range): Box {
  const { x, y, width, height } = source.getBoundingClientRect();
  return { x, y, width, height };
}

export function inset({ x, y, width, height }: Box, by: number): Box {
  return {
    x: x + by,
    y: y + by,
    width: Math.max(0, width - 2 * by),
    height: Math.max(0, height - 2 * by),
  };
}

/** A colour as plain `rgb()` and an opacity, which every editor reads. Mixed ones compute to `color(srgb …)`. */
export function splitColour(value: string): { colour: string; opacity: number } {
  const [, form, numbers] = /^(rgba?\(|color\(srgb )(.*)\)$/.exec(value) ?? [];
  if (!form) return { colour: value, opacity: 1 };
  const [red, green, blue, opacity = 1] = numbers.split(/[\s,/]+/).map(Number);
  const unit = form.startsWith('color') ? 255 : 1;
  const channels = [red, green, blue].map((channel) => Math.round(unit * channel));
  return { colour: `rgb(${channels.join(', ')})`, opacity };
}

export function isClear(colour: string): boolean {
  return splitColour(colour).opacity === 0;
}

export function paint(name: 'fill' | 'stroke', value: string): Attributes {
  const { colour, opacity } = splitColour(value);
  return { [name]: colour, [`${name}-opacity`]: opacity < 1 ? opacity : undefined };
}

let definitions = 0;

/** An element that others refer to, such as a gradient, and the reference to it. */
export function defined(
  tag: string,
  attributes: Attributes,
  ...children: Node[]
): [Element, string] {
  const id = `${tag}-${++definitions}`;
  return [element('defs', {}, element(tag, { id, ...attributes }, ...children)), `url(#${id})`];
}

export function clipped(outline: Attributes, shapes: Element[]): Element[] {
  const [definition, url] = defined('clipPath', {}, element('rect', outline));
  return [definition, element('g', { 'clip-path': url }, ...shapes)];
}
