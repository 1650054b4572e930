/** The paper's four images, measured now and set beside its tables. */
import { assetsIn } from '../../cli/files';
import { formatCount, formatDifference, formatShare } from '../../core/format';
import { runOperation } from '../../core/kem/operation-run';
import { KEM_OPERATIONS, OPERATION_LABELS, type OperationName } from '../../core/kem/operations';
import { PAPER_IMAGES, PAPER_OPERATIONS, type PaperImage } from '../../core/kem/paper';
import type { OperationResult } from '../../core/kem/results';
import { libraryOf } from '../../core/kem/schemes';
import { completeInputs, DEFAULT_SEED } from '../../core/kem/seed';
import { summariseWork } from '../../core/measure/phases';
import { resolveProgram } from '../../core/run/resolve';
import { finish } from '../../core/run/sliced';
import { imageSubject } from '../../core/run/subject';
import { markdownTable } from './markdown';

interface Measured extends PaperImage {
  readonly flashBytes: number;
  readonly results: Readonly<Record<OperationName, OperationResult>>;
}

async function measure(image: PaperImage): Promise<Measured> {
  const firmware = await resolveProgram(imageSubject(image.id), libraryOf(assetsIn('public')));
  const entries = firmware.host.scheme.operations.map((op) => {
    const result = finish(
      runOperation(firmware, op, completeInputs(firmware.host, op, DEFAULT_SEED)),
    );
    if (!result.matchesHost) throw new Error(`${image.id} gives a wrong answer in ${op}.`);
    return [op, result];
  });
  return {
    ...image,
    flashBytes: firmware.program.flashBytes,
    results: Object.fromEntries(entries) as Measured['results'],
  };
}

function besideThePaper(
  images: readonly Measured[],
  metric: 'cycles' | 'ramBytes' | 'codeBytes',
): string {
  const withTotal = metric === 'codeBytes';
  const rows = images.flatMap(({ id, results, reported, flashBytes }) => {
    const pairs = PAPER_OPERATIONS.map((op) => [results[op][metric] ?? NaN, reported[metric][op]]);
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
  const rows = images.flatMap(({ id, results }) =>
    KEM_OPERATIONS.map((op) => {
      const { spans, cycles } = results[op];
      const { hashing, arithmetic } = summariseWork(spans, cycles);
      const shares = [hashing, arithmetic].flatMap((work) => [
        String(work.calls),
        formatShare(work.cycles, cycles),
      ]);
      return [`${id} ${op}`, ...shares];
    }),
  );
  const keccak = images[0].results.keccak;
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
