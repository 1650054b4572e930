/** Turns an SVG chart on the page into a file that looks the same anywhere. */
import interUrl from '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?url';

export type PictureFormat = 'svg' | 'png';

const SVG = 'http://www.w3.org/2000/svg';
const PNG_SCALE = 2;
const MARGIN = 12;
const CAPTION_HEIGHT = 28;

/** What style sheets may give a shape. A file has no style sheet, so each becomes an attribute. */
const PAINT = [
  'fill',
  'fill-opacity',
  'stroke',
  'stroke-width',
  'stroke-dasharray',
  'stroke-linejoin',
  'paint-order',
  'font-size',
  'font-weight',
  'text-anchor',
] as const;

/** Colours as plain `rgb()`, which every editor reads. Mixed ones compute to `color(srgb …)`. */
function portable(value: string): string {
  const channels = /^color\(srgb ([^/]+)\)$/.exec(value)?.[1].split(' ');
  return channels
    ? `rgb(${channels.map((channel) => Math.round(255 * Number(channel))).join(', ')})`
    : value;
}

function resolvedCopy(source: Element, inherited?: CSSStyleDeclaration): Element {
  const copy = source.cloneNode() as Element;
  const style = getComputedStyle(source);
  for (const name of copy.getAttributeNames()) {
    if (/^(class|style|role|tabindex|aria-.*|data-.*)$/.test(name)) copy.removeAttribute(name);
  }
  for (const name of PAINT) {
    const value = style.getPropertyValue(name);
    if (value !== inherited?.getPropertyValue(name)) copy.setAttribute(name, portable(value));
  }
  for (const child of source.childNodes) {
    if (!(child instanceof Element)) copy.append(child.cloneNode());
    else if (!child.hasAttribute('data-screen-only')) copy.append(resolvedCopy(child, style));
  }
  return copy;
}

function element(tag: string, attributes: Record<string, string | number>, text = ''): Element {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.textContent = text;
  return made;
}

/** Without its font a chart still reads, so a failure here does not fail the export. */
async function fontFace(): Promise<string> {
  const response = await fetch(interUrl).catch(() => undefined);
  if (!response?.ok) return '';
  const bytes = new Uint8Array(await response.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return `@font-face { font-family: 'Inter Variable'; font-weight: 100 900; src: url(data:font/woff2;base64,${base64}); }`;
}

async function rasterised(svg: Blob): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(PNG_SCALE * image.width, PNG_SCALE * image.height);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: 'image/png' });
}

/**
 * `parts` are stacked under `caption`, on the background of the card that holds the first.
 * Elements marked `data-screen-only` are left out.
 */
export async function exportPicture(
  parts: readonly SVGSVGElement[],
  caption: string,
  format: PictureFormat,
): Promise<Blob> {
  let [width, height] = [0, MARGIN + CAPTION_HEIGHT];
  const copies = parts.map((part) => {
    const copy = resolvedCopy(part);
    const box = part.getBoundingClientRect();
    const place = { x: MARGIN, y: height, width: box.width, height: box.height };
    for (const [name, value] of Object.entries(place)) copy.setAttribute(name, String(value));
    width = Math.max(width, Math.ceil(box.width) + 2 * MARGIN);
    height += Math.ceil(box.height);
    return copy;
  });
  height += MARGIN;

  const card = getComputedStyle(parts[0].closest('.card') ?? document.body);
  const file = element('svg', {
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    'font-family': card.fontFamily,
  });
  const heading = { x: MARGIN, y: MARGIN + 15, 'font-size': 15, 'font-weight': 620 };
  file.append(
    element('title', {}, caption),
    element('style', {}, await fontFace()),
    element('rect', { width, height, fill: card.backgroundColor }),
    element('text', { ...heading, fill: card.color }, caption),
    ...copies,
  );
  const svg = new Blob([new XMLSerializer().serializeToString(file)], { type: 'image/svg+xml' });
  return format === 'svg' ? svg : rasterised(svg);
}
