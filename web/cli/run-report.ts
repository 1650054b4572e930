import { toHex } from '../core/bytes';
import { printable } from '../core/errors';
import { describeRefusal } from '../core/explain/exchange';
import { describeKeyStorage, LEAKY_IMAGE_NOTE } from '../core/explain/image';
import { formatChipTime, formatCount } from '../core/format';
import { keyStorageOf } from '../core/kem/calls';
import type { Firmware } from '../core/kem/operation-run';
import { isKemOperation, type Buffers } from '../core/kem/operations';
import { succeeded, type OperationResult } from '../core/kem/results';
import { describeFailure } from '../core/run/ending';
import { formatTable } from './table';

export interface RunReport {
  readonly target: string;
  readonly firmware: Firmware;
  readonly seed: string;
  readonly results: readonly OperationResult[];
  /** Known only for a whole exchange that ran to its end. */
  readonly secretsMatch: boolean | undefined;
}

function asHex(buffers: Buffers): Record<string, string> {
  return Object.fromEntries(Object.entries(buffers).map(([name, bytes]) => [name, toHex(bytes)]));
}

export function runReportJson({
  target,
  firmware,
  seed,
  results,
  secretsMatch,
}: RunReport): object {
  const { program, host } = firmware;
  return {
    image: target,
    mcu: program.chip.name,
    scheme: host.scheme.name,
    seed,
    flashBytes: program.flashBytes,
    staticRamBytes: program.staticRamBytes,
    constantTime: firmware.image?.constantTime,
    eeprom: keyStorageOf(program, host.scheme),
    operations: results.map((result) => ({
      op: result.op,
      stop: result.stop,
      fault: result.fault,
      status: result.status,
      cycles: result.cycles,
      stackBytes: result.stackBytes,
      ramBytes: result.ramBytes,
      bufferBytes: result.bufferBytes,
      codeBytes: result.codeBytes,
      matchesHost: result.matchesHost,
      inputs: asHex(result.inputs),
      outputs: succeeded(result) ? asHex(result.outputs) : {},
    })),
    secretsMatch,
  };
}

const SHOWN_BYTES = 40;

function outputLines({ op, outputs }: OperationResult): string[] {
  return Object.entries(outputs).map(([name, bytes]) => {
    const rest =
      bytes.length > SHOWN_BYTES ? `… (${formatCount(bytes.length)} bytes; --json gives all)` : '';
    return `${op} ${name}: ${toHex(bytes.subarray(0, rest ? 16 : SHOWN_BYTES))}${rest}`;
  });
}

function hostVerdict({ stop, matchesHost }: OperationResult): string {
  if (stop !== 'returned') return stop;
  return matchesHost ? 'matches' : 'DIFFERS';
}

export function runReportText(
  { target, firmware, results, secretsMatch }: RunReport,
  clockMHz: number,
): string {
  const { program, host } = firmware;
  const table = formatTable(
    ['Operation', 'Cycles', `At ${clockMHz} MHz`, 'Stack bytes', 'RAM bytes', 'Host build'],
    results.map((result) => [
      result.op,
      formatCount(result.cycles),
      formatChipTime(result.cycles, clockMHz),
      formatCount(result.stackBytes),
      formatCount(result.ramBytes),
      hostVerdict(result),
    ]),
  );
  const lines = results.flatMap((result) => {
    const failure = describeFailure(result);
    const { op, status, matchesHost } = result;
    if (failure) return [`${op}: ${failure}`];
    if (status === 0 || !isKemOperation(op)) return outputLines(result);
    return [
      `${op} returned ${status}.${matchesHost ? ` ${describeRefusal(host.scheme, op)}` : ''}`,
    ];
  });
  const wrong = results.find(({ stop, matchesHost }) => stop === 'returned' && !matchesHost);
  const storage = keyStorageOf(program, host.scheme);
  if (wrong) {
    const eepromAdvice =
      wrong.op === 'encaps' && !storage
        ? ' If it reads the key from EEPROM, give --public-key eeprom.'
        : '';
    lines.push(
      !isKemOperation(wrong.op)
        ? 'The answer is not the host build\'s. "threebears check" says what is wrong with it.'
        : `The answer is not that of ${host.scheme.name}. If this is another scheme, give --scheme.${eepromAdvice}`,
    );
  }
  if (secretsMatch !== undefined)
    lines.push(`The two secrets ${secretsMatch ? 'match' : 'differ'}.`);
  if (storage && results.some(({ op }) => isKemOperation(op)))
    lines.push(describeKeyStorage(storage));
  if (firmware.image?.constantTime === false) lines.push(LEAKY_IMAGE_NOTE);
  const heading =
    `${printable(target)}: ${host.scheme.label} on the ${program.chip.label}, ` +
    `${formatCount(program.flashBytes)} bytes of flash, ${formatCount(program.staticRamBytes)} of static RAM`;
  return `${heading}\n\n${table}\n${lines.join('\n')}\n`;
}
