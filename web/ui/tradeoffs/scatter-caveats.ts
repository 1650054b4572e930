import type { Point } from '../../core/analysis/tradeoffs/comparison';
import { QUANTITIES, type Conditions } from '../../core/analysis/tradeoffs/conditions';
import { M4_ORIGIN } from '../../core/analysis/tradeoffs/cortex-m4';
import { designLabel } from '../../core/analysis/tradeoffs/design';
import { groupBy } from '../../core/base/collections';
import { formatBytes, formatCount } from '../../core/base/format';
import { NOT_CONSTANT_TIME, type ImageEntry } from '../../core/run/catalogue';
import { formatWriteTime } from '../../core/run/kem/explain-image';
import { keyStorageOfImage, portNotesOfImage } from '../../core/schemes/schemes';
import type { TradeoffsState } from './tradeoffs-link';

function describeConditions(conditions: Conditions): string {
  const { chip, clockMHz, timeLimitMs } = conditions;
  const taken = (['appRamBytes', 'appFlashBytes', 'appEepromBytes'] as const)
    .filter((name) => conditions[name] > 0)
    .map((name) => `${formatBytes(conditions[name])} for ${QUANTITIES[name].about}`);
  const time =
    timeLimitMs === undefined ? [] : [`${formatCount(timeLimitMs)} ms at ${clockMHz} MHz`];
  return `What fits is judged on ${[chip ? `an ${chip.label}` : 'each image’s own chip', ...taken, ...time].join(', with ')}.`;
}

/** Shorter than a single image's caveats, since a chart has many. */
function notesOf(image: ImageEntry, op: string | undefined): string[] {
  const storage = keyStorageOfImage(image, op);
  return [
    image.constantTime === false && `${NOT_CONSTANT_TIME}.`,
    storage && `plus ${formatWriteTime(storage)} to write the public key to EEPROM.`,
    portNotesOfImage(image, op).length > 0 &&
      'messages pass through callbacks, and neither room nor waiting for them is counted.',
  ].filter((note) => typeof note === 'string');
}

/** What the tables say beside each figure, for a chart that is seen without them. */
export function scatterCaveats(
  points: readonly Point[],
  { workload, conditions }: TradeoffsState,
  withQemu: boolean,
): string[] {
  const op = workload === 'exchange' ? undefined : workload;
  const notes = points.flatMap(({ design }) =>
    [
      ...(design.yours ? [] : notesOf(design.image, op)),
      ...design.problems,
      ...(design.warnings ?? []).map(({ message }) => message),
    ].map((note) => ({ note, label: design.yours ? designLabel(design) : design.image.label })),
  );
  return [
    'Solid points are measured on a simulated chip. Lower left is better.',
    ...(withQemu
      ? [`Each × is the stack of our ML-KEM on a Cortex-M4, ${M4_ORIGIN}, which gives no cycles.`]
      : []),
    ...(points.some(({ outcome }) => !outcome.fit.fits) ? [describeConditions(conditions)] : []),
    ...[...groupBy(notes, ({ note }) => note)].map(
      ([note, alike]) => `${alike.map(({ label }) => label).join(' and ')}: ${note}`,
    ),
  ];
}
