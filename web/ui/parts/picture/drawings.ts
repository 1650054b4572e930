/** Copies an `<svg>` on the page. A file has no style sheet, so each style becomes an attribute. */
import { familyOf } from './fonts';
import { bakeStroke } from './strokes';
import { isUnsaved, setAttributes, splitColour, type Box } from './svg';

const INHERITED = [
  'fill-rule',
  'stroke-width',
  'stroke-dasharray',
  'stroke-linecap',
  'stroke-linejoin',
  'paint-order',
  'font-size',
  'font-style',
  'font-weight',
  'text-anchor',
  'visibility',
] as const;

/** Those that are not inherited, and the values that go without saying. */
const OWN = { opacity: '1', 'vector-effect': 'none', 'dominant-baseline': 'auto' } as const;

type Styles = Partial<Record<string, string>>;

function inheritedStyles(style: CSSStyleDeclaration): Styles {
  const styles: Styles = { 'font-family': familyOf(style) };
  for (const name of INHERITED) {
    styles[name] = style.getPropertyValue(name).replace(/^calc\((.*)\)$/, '$1');
  }
  for (const name of ['fill', 'stroke']) {
    const { colour, opacity } = splitColour(style.getPropertyValue(name));
    styles[name] = colour.replaceAll('"', '');
    styles[`${name}-opacity`] = String(opacity * Number(style.getPropertyValue(`${name}-opacity`)));
  }
  return styles;
}

function resolvedCopy(source: Element, above: Styles = {}): Element[] {
  const style = getComputedStyle(source);
  if (isUnsaved(source) || style.display === 'none') return [];
  const copy = source.cloneNode() as Element;
  const styles = inheritedStyles(style);
  for (const name of copy.getAttributeNames()) {
    if (name in styles || /^(class|style|role|tabindex|aria-.*|data-.*)$/.test(name))
      copy.removeAttribute(name);
  }
  for (const [name, value] of Object.entries(styles)) {
    if (value !== undefined && value !== above[name]) copy.setAttribute(name, value);
  }
  for (const [name, usual] of Object.entries(OWN)) {
    const value = style.getPropertyValue(name);
    if (value !== usual) copy.setAttribute(name, value);
  }
  if (style.transform !== 'none' && !copy.hasAttribute('transform') && source.localName !== 'svg')
    copy.setAttribute('transform', style.transform);
  if (copy.hasAttribute('vector-effect') && source instanceof SVGGeometryElement)
    bakeStroke(source, copy);
  for (const child of source.childNodes) {
    if (child instanceof Element) copy.append(...resolvedCopy(child, styles));
    else copy.append(child.cloneNode());
  }
  return [copy];
}

export function copyDrawing(source: SVGSVGElement, box: Box): Element[] {
  const copies = resolvedCopy(source);
  const overflow = getComputedStyle(source).overflowX === 'visible' ? 'visible' : undefined;
  for (const copy of copies) setAttributes(copy, { ...box, overflow });
  return copies;
}
