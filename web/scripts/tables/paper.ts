/** The paper's four images, measured now and set beside its tables. */
import { assetsIn } from '../../node/files';
import { imageNamed, readManifest } from '../../core/catalogue';
import { formatCount, formatDifference, formatShare } from '../../core/format';
import { KEM_OPERATIONS, OPERATION_LABELS } from '../../core/kem/operations';
import { PAPER_IMAGES, PAPER_OPERATIONS, type PaperImage } from '../../core/kem/paper';
import { libraryOf } from '../../core/kem/schemes';
import { summariseWork } from '../../core/measure/phases';
import { finishInSlices } from '../../core/run/sliced';
import type { Measurement } from '../../core/tradeoffs/design';
import { measureImage, requireCost } from '../../core/tradeoffs/measure';
import { markdownTable } from '../../core/base/table';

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

function workTable(images: readonly Measured[]): string {
  const rows = images.flatMap((image) =>
    KEM_OPERATIONS.map((op) => {
      const { spans, cycles } = requireCost(image, op);
      const { hashing, arithmetic } = summariseWork(spans, cycles);
      const shares = [hashing, arithmetic].flatMap((work) => [
        String(work.calls),
        formatShare(work.cycles, cycles),
      ]);
      return [`${image.id} ${op}`, ...shares];
    }),
  );
  const keccak = requireCost(images[0], 'keccak');
  const table = markdownTable(
    ['Operation', 'Permutations', 'Their share', 'MACs', 'Their share'],
    rows,
  );
  return `One Keccak permutation takes ${formatCount(keccak.cycles)} cycles and ${keccak.stackBytes} bytes of stack.\n\n${table}`;
}

export async function paperTables(): Promise<Record<string, string>> {
  const images = await Promise.all(PAPER_IMAGES.map(measure));
  return {
    cycles: besideThePaper(images, 'cycles'),
    ram: besideThePaper(images, 'ramBytes'),
    code: besideThePaper(images, 'codeBytes'),
    work: workTable(images),
  };
}
