/** Turns a picture on the page, in SVG or HTML, into a file of plain shapes and text. */
import { copyDrawing } from './picture/drawings';
import { fontFaces, SANS } from './picture/fonts';
import { boxOf, element, rounded } from './picture/svg';
import { redraw } from './picture/walk';

export const PICTURE_FORMATS = ['svg', 'png'] as const;
export type PictureFormat = (typeof PICTURE_FORMATS)[number];

const PNG_SCALE = 2;
const MARGIN = 12;
/** Between parts that are not one drawing. */
const GAP = 8;
/** XML has no way to write these, and the serialiser lets them through. */
const NOT_IN_XML = /[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

export interface Picture {
  readonly title: string;
  /** They are stacked, without the elements in them that are marked `data-screen-only`. */
  readonly parts: readonly Element[];
  /** Sentences to go beneath. */
  readonly notes: readonly string[];
}

async function rasterised(svg: Blob): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(PNG_SCALE * image.width, PNG_SCALE * image.height);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: 'image/png' });
}

function placed(part: Element, y: number): Element[] {
  const box = boxOf(part);
  if (part instanceof SVGSVGElement) return copyDrawing(part, { ...box, x: MARGIN, y });
  const transform = `translate(${rounded(MARGIN - box.x)} ${rounded(y - box.y)})`;
  return [element('g', { transform }, ...redraw(part))];
}

/** Words are put on the page for a moment, so that the browser breaks their lines. */
function paragraph(text: string, className: string, width: number): HTMLElement {
  const words = Object.assign(document.createElement('p'), { textContent: text, className });
  words.style.cssText = `position: fixed; top: 0; width: ${width}px`;
  return document.body.appendChild(words);
}

/** It has the background of the card that holds its first part. */
export async function exportPicture(
  { title, parts, notes }: Picture,
  format: PictureFormat,
): Promise<Blob> {
  // A style sheet may lay a view out differently for the moment that it is measured.
  document.body.toggleAttribute('data-saving', true);
  const inner = Math.ceil(Math.max(...parts.map((part) => boxOf(part).width)));
  const heading = paragraph(title, 'strong', inner);
  const footnotes = notes.map((note) => paragraph(note, 'small muted', inner));
  const width = inner + 2 * MARGIN;
  let height = MARGIN;
  const shapes = [heading, ...parts, ...footnotes].flatMap((part, i, all) => {
    if (i > 0 && ![part, all[i - 1]].every((one) => one instanceof SVGSVGElement)) height += GAP;
    const top = height;
    height += Math.ceil(boxOf(part).height);
    return placed(part, top);
  });
  height += MARGIN;
  for (const words of [heading, ...footnotes]) words.remove();
  document.body.toggleAttribute('data-saving', false);

  const card = getComputedStyle(parts[0].closest('.card') ?? document.body);
  const style = element('style', {});
  const file = element(
    'svg',
    { width, height, viewBox: `0 0 ${width} ${height}`, 'font-family': SANS },
    element('title', {}, title),
    style,
    element('rect', { width, height, fill: card.backgroundColor }),
  );
  for (const shape of shapes) file.append(shape);
  style.append(await fontFaces(file.innerHTML));
  const xml = new XMLSerializer().serializeToString(file).replace(NOT_IN_XML, '\ufffd');
  const svg = new Blob([xml], { type: 'image/svg+xml' });
  return format === 'svg' ? svg : rasterised(svg);
}
