/** Turns a picture on the page, in SVG or HTML, into a file of plain shapes and text. */
import { InputError } from '../../core/errors';
import { copyDrawing } from './picture/drawings';
import { fontFaces, SANS } from './picture/fonts';
import { boxOf, element, rounded } from './picture/svg';
import { redraw } from './picture/walk';

export const PICTURE_FORMATS = ['svg', 'png'] as const;
export type PictureFormat = (typeof PICTURE_FORMATS)[number];

const PNG_SCALE = 2;
const MARGIN = 12;
const CAPTION_HEIGHT = 28;
/** Between parts that are not one drawing. */
const GAP = 8;
const NEVER_SAVED = '[data-screen-only], .visually-hidden';

async function rasterised(svg: Blob): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(PNG_SCALE * image.width, PNG_SCALE * image.height);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: 'image/png' });
}

function placed(part: Element, y: number, omitted: string): Element[] {
  const box = boxOf(part);
  if (part instanceof SVGSVGElement) return copyDrawing(part, { ...box, x: MARGIN, y }, omitted);
  const transform = `translate(${rounded(MARGIN - box.x)} ${rounded(y - box.y)})`;
  return [element('g', { transform }, ...redraw(part, omitted))];
}

/**
 * `parts` are stacked under `caption`, on the background of the card that holds the first.
 * Elements marked `data-screen-only` are left out, and so are those that match `unwanted`.
 */
export async function exportPicture(
  parts: readonly Element[],
  caption: string,
  format: PictureFormat,
  unwanted?: string,
): Promise<Blob> {
  if (parts.length === 0) throw new InputError('the view is not drawn yet.');
  const omitted = unwanted ? `${NEVER_SAVED}, ${unwanted}` : NEVER_SAVED;
  let [width, height] = [0, MARGIN + CAPTION_HEIGHT];
  const shapes = parts.flatMap((part, i) => {
    if (i > 0 && !(part instanceof SVGSVGElement)) height += GAP;
    const [top, box] = [height, boxOf(part)];
    width = Math.max(width, Math.ceil(box.width) + 2 * MARGIN);
    height += Math.ceil(box.height);
    return placed(part, top, omitted);
  });
  height += MARGIN;

  const card = getComputedStyle(parts[0].closest('.card') ?? document.body);
  const heading = { x: MARGIN, y: MARGIN + 15, 'font-size': 15, 'font-weight': 600 };
  const style = element('style', {});
  const file = element(
    'svg',
    { width, height, viewBox: `0 0 ${width} ${height}`, 'font-family': SANS },
    element('title', {}, caption),
    style,
    element('rect', { width, height, fill: card.backgroundColor }),
    element('text', { ...heading, fill: card.color }, caption),
  );
  for (const shape of shapes) file.append(shape);
  style.append(await fontFaces(file.innerHTML));
  const svg = new Blob([new XMLSerializer().serializeToString(file)], { type: 'image/svg+xml' });
  return format === 'svg' ? svg : rasterised(svg);
}
