import { chipNamed } from '../core/program/chips';
import { printable } from '../core/base/errors';
import { describeRefusal } from '../core/run/kem/explain-exchange';
import {
  CALLBACKS_NOTE,
  describeKeyStorage,
  LEAKY_IMAGE_NOTE,
} from '../core/run/kem/explain-image';
import { formatChipTime, formatCount } from '../core/base/format';
import { isKemOperation, type OperationName } from '../core/run/kem/operations';
import { givesPublicKey, type Scheme } from '../core/run/kem/scheme';
import { schemeNamed } from '../core/schemes/schemes';
import { describeFailure } from '../core/run/ending';
import type { ByteOptions } from '../node/given-inputs';
import type { OperationReport, RunReport, RunSettings } from '../node/run';
import type { Printed } from './context';
import { formatTable } from './table';

const SHOWN_BYTES = 40;

function outputLines({ op, outputs }: OperationReport): string[] {
  return Object.entries(outputs).map(([name, hex]) => {
    const bytes = hex.length / 2;
    const cut = `${hex.slice(0, 32)}… (${formatCount(bytes)} bytes; --json gives all)`;
    return `${op} ${name}: ${bytes > SHOWN_BYTES ? cut : hex}`;
  });
}

export function hostVerdict({
  stop,
  matchesHost,
}: Pick<OperationReport, 'stop' | 'matchesHost'>): string {
  if (stop !== 'returned') return stop;
  return matchesHost ? 'matches' : 'DIFFERS';
}

function runText(report: RunReport, { clock: clockMHz, scheme: named }: RunSettings): string {
  const { operations: results, eeprom: storage, secretsMatch } = report;
  const scheme = schemeNamed(report.scheme);
  const hasHeap = results.some(({ heapBytes }) => heapBytes > 0);
  const hasCallbacks = results.some(({ callbackCycles }) => callbackCycles);
  const table = formatTable(
    [
      'Operation',
      'Cycles',
      ...(hasCallbacks ? ['In callbacks'] : []),
      `At ${clockMHz} MHz`,
      'Stack bytes',
      ...(hasHeap ? ['Heap bytes'] : []),
      'RAM bytes',
      'Host build',
    ],
    results.map((result) => [
      result.op,
      result.cycles,
      ...(hasCallbacks ? [result.callbackCycles ?? 0] : []),
      formatChipTime(result.cycles, clockMHz),
      result.stackBytes,
      ...(hasHeap ? [result.heapBytes] : []),
      result.ramBytes,
      hostVerdict(result),
    ]),
  );
  const lines = results.flatMap((result) => {
    const failure = describeFailure(result);
    const { op, status, matchesHost } = result;
    if (failure) return [`${op}: ${failure}`];
    if (status === 0 || !isKemOperation(op)) return outputLines(result);
    return [`${op} returned ${status}.${matchesHost ? ` ${describeRefusal(scheme, op)}` : ''}`];
  });
  const wrong = results.find(({ stop, matchesHost }) => stop === 'returned' && !matchesHost);
  if (wrong) {
    const eepromAdvice =
      wrong.op === 'encaps' && !storage && !report.outsideRam
        ? ' If it reads the key from EEPROM, give --public-key eeprom.'
        : '';
    const schemeAdvice = named
      ? ' If it is another scheme, leave out --scheme to have that recognised.'
      : '';
    lines.push(
      !isKemOperation(wrong.op)
        ? 'The answer is not the host build\'s. "threebears check" says what is wrong with it.'
        : `The answer is not that of ${scheme.name}.${schemeAdvice}${eepromAdvice}`,
    );
  }
  if (secretsMatch !== undefined)
    lines.push(`The two secrets ${secretsMatch ? 'match' : 'differ'}.`);
  if (storage && results.some(({ op }) => isKemOperation(op)))
    lines.push(describeKeyStorage(storage));
  if (report.outsideRam && results.some(({ op }) => isKemOperation(op)))
    lines.push(report.outsideRam);
  if (hasCallbacks) lines.push(CALLBACKS_NOTE);
  if (report.constantTime === false) lines.push(LEAKY_IMAGE_NOTE);
  const heading =
    `${printable(report.image)}: ${scheme.label} on the ${chipNamed(report.mcu).label}, ` +
    `${formatCount(report.flashBytes)} bytes of flash, ${formatCount(report.staticRamBytes)} of static RAM`;
  return `${heading}\n\n${table}\n${lines.join('\n')}\n`;
}

/** Whether a given private key meets the seed's public key, because it does not hold its own. */
function lacksItsPublicKey(
  given: ByteOptions,
  scheme: Scheme,
  op: OperationName | undefined,
): boolean {
  const isUsed = op !== 'decaps' || !given.ct || scheme.decapsNeedsPublicKey === true;
  return given.sk !== undefined && !given.pk && !givesPublicKey(scheme) && isUsed;
}

export function printRun({ report }: { report: RunReport }, settings: RunSettings): Printed {
  const scheme = schemeNamed(report.scheme);
  // Secrets that differ because the user swapped a message or a key are the right answer.
  const swapped = settings.pk || settings.ct || (settings.sk && !scheme.privateKey.isCoins);
  return {
    report,
    text: runText(report, settings),
    complaints: lacksItsPublicKey(settings, scheme, settings.op)
      ? ["The public key is the seed's, which need not belong to --sk. Give --pk too."]
      : [],
    warnings: report.warnings,
    unfinished: report.operations.some(({ stop }) => stop === 'cycle-limit'),
    failed:
      (report.secretsMatch === false && !swapped) ||
      report.operations.some(({ stop, matchesHost }) => stop !== 'cycle-limit' && !matchesHost),
  };
}
