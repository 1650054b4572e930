/** `npm run results`: measures the images and rewrites the tables in the docs. With --check, only compares. */
import { readFileSync, writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { assetsIn } from '../cli/files';
import { imageNamed, loadFirmware, readManifest } from '../core/catalogue';
import { formatCount, formatDifference, formatShare } from '../core/format';
import { OperationRun, type OperationResult } from '../core/kem/operation-run';
import { KEM_OPERATIONS, OPERATION_LABELS, type OperationName } from '../core/kem/operations';
import { PAPER_IMAGES, PAPER_OPERATIONS, type PaperImage } from '../core/kem/paper';
import { completeInputs, DEFAULT_SEED } from '../core/kem/seed';
import { summariseWork } from '../core/measure/phases';

const DOCUMENTS = ['README.md', 'docs/results.md'];

interface Measured extends PaperImage {
  readonly flashBytes: number;
  readonly results: Readonly<Record<OperationName, OperationResult>>;
}

async function measure(image: PaperImage): Promise<Measured> {
  const read = assetsIn('public');
  const firmware = await loadFirmware(read, imageNamed(await readManifest(read), image.id));
  const entries = firmware.host.scheme.operations.map((op) => {
    const result = new OperationRun(
      firmware,
      op,
      completeInputs(firmware.host, op, DEFAULT_SEED),
    ).finish();
    if (!result.matchesHost) throw new Error(`${image.id} gives a wrong answer in ${op}.`);
    return [op, result];
  });
  return {
    ...image,
    flashBytes: firmware.program.flashBytes,
    results: Object.fromEntries(entries) as Measured['results'],
  };
}

function markdownTable(header: readonly string[], rows: readonly (readonly string[])[]): string {
  const rule = header.map((_, column) => (column === 0 ? ':--' : '--:'));
  return [header, rule, ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');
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

function headlineTable(images: readonly Measured[]): string {
  const beside = (ours: number, theirs: number): string =>
    `${formatCount(ours)} (${formatDifference(ours, theirs)})`;
  const rows = images.map(({ id, results, reported }) => [
    id,
    ...KEM_OPERATIONS.map((op) => beside(results[op].cycles, reported.cycles[op])),
    beside(
      Math.max(...KEM_OPERATIONS.map((op) => results[op].ramBytes)),
      Math.max(...Object.values(reported.ramBytes)),
    ),
  ]);
  return markdownTable(
    ['Image', ...KEM_OPERATIONS.map((op) => OPERATION_LABELS[op]), 'RAM bytes'],
    rows,
  );
}

const images = await Promise.all(PAPER_IMAGES.map(measure));
const tables: Record<string, string> = {
  headline: headlineTable(images),
  cycles: besideThePaper(images, 'cycles'),
  ram: besideThePaper(images, 'ramBytes'),
  code: besideThePaper(images, 'codeBytes'),
  work: workTable(images),
};

for (const path of DOCUMENTS) {
  const old = readFileSync(path, 'utf8');
  const filled = old.replace(
    /(<!-- results: (\w+) -->).*?(<!-- end -->)/gs,
    (_, start: string, name: string, end: string) => `${start}\n\n${tables[name]}\n\n${end}`,
  );
  const fresh = await format(filled, { ...(await resolveConfig(path)), filepath: path });
  if (fresh === old) {
    console.log(`${path} is current.`);
  } else if (process.argv.includes('--check')) {
    console.error(`${path} is out of date. Run "npm run results".`);
    process.exitCode = 1;
  } else {
    writeFileSync(path, fresh);
    console.log(`Rewrote ${path}.`);
  }
}
