/** Text as `<text>`, one for each line that the browser has laid out. */
import { familyOf, SANS } from './fonts';
import { boxOf, element, paint, type Box } from './svg';

interface Stretch {
  readonly text: string;
  readonly box: Box;
}

/** A symbol stands alone, or a program that lacks it would change the font of its whole phrase. */
const SYMBOLS = String.raw`\u2070-\u209f\u2190-\u21ff\p{So}`;
const PHRASES = new RegExp(`[${SYMBOLS}]|[^\\s${SYMBOLS}](?: ?[^\\s${SYMBOLS}])*`, 'gu');

const ruler = new OffscreenCanvas(1, 1).getContext('2d');

/** From the middle of a line's box down to its baseline. */
function baselineDrop({
  fontStyle,
  fontWeight,
  fontSize,
  fontFamily,
}: CSSStyleDeclaration): number {
  if (!ruler) return parseFloat(fontSize) / 3;
  ruler.font = `${fontStyle} ${fontWeight} ${fontSize} ${fontFamily}`;
  const { fontBoundingBoxAscent, fontBoundingBoxDescent } = ruler.measureText('x');
  return (fontBoundingBoxAscent - fontBoundingBoxDescent) / 2;
}

/** A stretch ends at a line's end, and at white space wider than one space. */
function stretchesOf(node: Text, shown: string): Stretch[] {
  const range = document.createRange();
  const between = (start: number, end: number): Box => {
    range.setStart(node, start);
    range.setEnd(node, end);
    return boxOf(range);
  };
  return [...node.data.matchAll(PHRASES)].flatMap(({ 0: phrase, index }) => {
    const end = index + phrase.length;
    const starts = [index];
    let line = between(index, index + 1);
    if (between(index, end).height > 1.5 * line.height) {
      for (let at = index + 1; at < end; at++) {
        const letter = between(at, at + 1);
        if (node.data[at] === ' ' || letter.y < line.y + line.height / 2) continue;
        starts.push(at);
        line = letter;
      }
    }
    return starts.map((start, i) => {
      const text = shown.slice(start, starts[i + 1] ?? end).trimEnd();
      return { text, box: between(start, start + text.length) };
    });
  });
}

/** With a `width`, the text keeps its place in a program that substitutes another font. */
export function textAt(
  text: string,
  box: Omit<Box, 'width'> & Partial<Box>,
  style: CSSStyleDeclaration,
): Element {
  const fitted = box.width !== undefined && text.length > 1;
  const attributes = {
    x: box.x,
    y: box.y + box.height / 2 + baselineDrop(style),
    textLength: fitted ? box.width : undefined,
    lengthAdjust: fitted ? 'spacingAndGlyphs' : undefined,
    'font-family': familyOf(style) === SANS ? undefined : familyOf(style),
    'font-size': parseFloat(style.fontSize),
    'font-weight': Math.round(Number(style.fontWeight) / 100) * 100,
    'font-style': style.fontStyle === 'normal' ? undefined : style.fontStyle,
    'text-decoration': style.textDecorationLine === 'line-through' ? 'line-through' : undefined,
    ...paint('fill', style.color),
  };
  return element('text', attributes, text);
}

export function paintText(
  node: Text,
  style: CSSStyleDeclaration,
  inSight: (box: Box) => boolean,
): Element[] {
  // Only `innerText` knows of capitals that a style has made.
  const styled = node.parentElement?.childNodes.length === 1 ? node.parentElement.innerText : '';
  const same = styled?.toLowerCase() === node.data.toLowerCase();
  return stretchesOf(node, same ? styled : node.data)
    .filter(({ box }) => box.width > 0 && inSight(box))
    .map(({ text, box }) => textAt(text, box, style));
}
