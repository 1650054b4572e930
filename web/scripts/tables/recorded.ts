/** Tables of the figures that the build recorded in the manifest. */
import { chipNamed } from '../../core/program/chips';
import { markdownTable } from '../../core/base/table';
import { imageNamed, readManifest, type ImageEntry } from '../../core/run/catalogue';
import { formatCount } from '../../core/base/format';
import { BABYBEAR, isThreeBears } from '../../core/schemes/threebears/descriptor';
import {
  KEM_OPERATIONS,
  OPERATION_LABELS,
  type OperationName,
} from '../../core/run/kem/operations';
import { PAPER_IMAGES, type PaperImage } from '../../core/schemes/threebears/paper';
import { KERNELS, schemeNamed } from '../../core/schemes/schemes';
import { assetsIn } from '../../node/files';

const KEM_COLUMNS = KEM_OPERATIONS.map((op) => OPERATION_LABELS[op]);

const HEADLINE = [
  'me-bbear',
  'hs-bbear',
  'fast-bbear',
  'tiny-bbear',
  'ml-kem-512',
  'ml-kem-768',
  'ml-kem-768-stream',
  'x25519',
];

const KEY_SIGNS = { buffer: '', eeprom: ' †', port: ' ‡' };

function ramBytes({ recorded, staticRamBytes = NaN }: ImageEntry, op: OperationName): number {
  return recorded[op].stackBytes + staticRamBytes;
}

function kemCycles({ recorded }: ImageEntry): string[] {
  return KEM_OPERATIONS.map((op) => formatCount(recorded[op].cycles));
}

function reportedFor(id: string): PaperImage['reported'] {
  const [{ reported }] = PAPER_IMAGES.filter((image) => image.id === id);
  return reported;
}

function headlineTable(images: readonly ImageEntry[]): string {
  const paperRows = ['me-bbear', 'hs-bbear'].map((id) => {
    const { cycles, ramBytes, flashBytes } = reportedFor(id);
    const figures = [
      ...KEM_OPERATIONS.map((op) => cycles[op]),
      Math.max(...Object.values(ramBytes)),
      flashBytes,
    ];
    return [`_Paper's ${id.slice(0, 2).toUpperCase()}, reported_`, ...figures.map(formatCount)];
  });
  const rows = HEADLINE.map((id) => imageNamed(images, id)).map((image) => [
    `\`${image.id}\``,
    ...kemCycles(image),
    formatCount(Math.max(...KEM_OPERATIONS.map((op) => ramBytes(image, op)))),
    formatCount(image.flashBytes ?? NaN),
  ]);
  return markdownTable(['Image', ...KEM_COLUMNS, 'RAM', 'Flash'], [...paperRows, ...rows]);
}

function imageTables(images: readonly ImageEntry[]): string {
  const groupOf = ({ scheme }: ImageEntry): string =>
    schemeNamed(scheme) === BABYBEAR
      ? 'BabyBear, CCA'
      : isThreeBears(schemeNamed(scheme))
        ? 'Other ThreeBears schemes'
        : 'Rivals';
  return [...new Set(images.map(groupOf))]
    .map((group) => {
      const rows = images
        .filter((image) => groupOf(image) === group)
        .map((image) => [
          image.id + KEY_SIGNS[image.publicKey ?? 'buffer'],
          chipNamed(image.mcu).label,
          ...kemCycles(image),
          KEM_OPERATIONS.map((op) => formatCount(ramBytes(image, op))).join(' / '),
          formatCount(image.flashBytes ?? NaN),
        ]);
      return markdownTable([group, 'Chip', ...KEM_COLUMNS, 'RAM', 'Flash'], rows);
    })
    .join('\n\n');
}

function kernelTable(images: readonly ImageEntry[]): string {
  const rows = KERNELS.flatMap(({ name: op }) => {
    const users = images.filter(({ recorded }) => op in recorded);
    const cyclesOf = ({ recorded }: ImageEntry): number => recorded[op].cycles;
    return users
      .filter((image) => users.find((first) => cyclesOf(first) === cyclesOf(image)) === image)
      .sort((a, b) => cyclesOf(b) - cyclesOf(a))
      .map((image) => [
        `${OPERATION_LABELS[op]} of ${image.id}`,
        formatCount(cyclesOf(image)),
        formatCount(image.recorded[op].stackBytes),
      ]);
  });
  return markdownTable(['Kernel', 'Cycles', 'Stack'], rows);
}

function spreadTable(images: readonly ImageEntry[]): string {
  const rows = images.flatMap(({ id, recorded }) =>
    Object.entries(recorded).flatMap(([op, { spread }]) => {
      if (!spread || spread.min === spread.max) return [];
      const { seeds, min, median, max } = spread;
      return [[`${id} ${op}`, ...[seeds, min, median, max].map(formatCount)]];
    }),
  );
  return markdownTable(['Cycles', 'Seeds', 'Least', 'Median', 'Most'], rows);
}

function callbackTable(images: readonly ImageEntry[]): string {
  const rows = images
    .filter(({ publicKey }) => publicKey === 'port')
    .map(({ id, recorded }) => [
      id,
      ...KEM_OPERATIONS.map((op) => formatCount(recorded[op].callbackCycles ?? 0)),
    ]);
  return markdownTable(['Cycles in callbacks', ...KEM_COLUMNS], rows);
}

export async function recordedTables(): Promise<Record<string, string>> {
  const images = await readManifest(assetsIn('public'));
  return {
    headline: headlineTable(images),
    images: imageTables(images),
    callbacks: callbackTable(images),
    kernels: kernelTable(images),
    spread: spreadTable(images),
  };
}
