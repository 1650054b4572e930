/** The paper's four images, measured now and set beside its tables. */
import { markdownTable } from '../../core/base/table';
import { imageNamed, readManifest } from '../../core/run/catalogue';
import { formatCount, formatDifference } from '../../core/base/format';
import { OPERATION_LABELS } from '../../core/run/kem/operations';
import {
  PAPER_IMAGES,
  PAPER_OPERATIONS,
  type PaperImage,
} from '../../core/schemes/threebears/paper';
import { libraryOf } from '../../core/schemes/schemes';
import { finishInSlices } from '../../core/run/sliced';
import type { Measurement } from '../../core/analysis/tradeoffs/design';
import { measureImage, requireCost } from '../../core/analysis/tradeoffs/measure';
import { assetsIn } from '../../node/files';

type Measured = PaperImage & Measurement;

async function measure(paper: PaperImage): Promise<Measured> {
  const read = assetsIn('public');
  const image = imageNamed(await readManifest(read), paper.id);
  return { ...paper, ...(await finishInSlices(measureImage(image, libraryOf(read)))) };
}

function besideThePaper(
  images: readonly Measured[],
  metric: 'cycles' | 'ramBytes' | 'codeBytes',
): string {
  const withTotal = metric === 'codeBytes';
  const rows = images.flatMap((image) => {
    const { id, reported, flashBytes } = image;
    const pairs = PAPER_OPERATIONS.map((op) => [
      requireCost(image, op)[metric] ?? NaN,
      reported[metric][op],
    ]);
    if (withTotal) pairs.push([flashBytes, reported.flashBytes]);
    return [
      [`**${id}**`, ...pairs.map(([ours]) => `**${formatCount(ours)}**`)],
      ['paper', ...pairs.map(([, theirs]) => formatCount(theirs))],
      ['difference', ...pairs.map(([ours, theirs]) => formatDifference(ours, theirs))],
    ];
  });
  const columns = PAPER_OPERATIONS.map((op) => OPERATION_LABELS[op]);
  return markdownTable(['Image', ...columns, ...(withTotal ? ['Total flash'] : [])], rows);
}

export async function paperTables(): Promise<Record<string, string>> {
  const images = await Promise.all(PAPER_IMAGES.map(measure));
  return {
    cycles: besideThePaper(images, 'cycles'),
    ram: besideThePaper(images, 'ramBytes'),
    code: besideThePaper(images, 'codeBytes'),
  };
}
