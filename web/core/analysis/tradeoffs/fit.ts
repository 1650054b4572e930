/** Whether an image and the user's application fit a chip together. */
import { chipNamed, CHIPS, returnAddressBytes, sramBytes, type Chip } from '../../program/chips';
import { capitalised, formatCount, formatMilliseconds } from '../../base/format';
import { OUTSIDE_RAM, portNotes } from '../../run/kem/explain-image';
import { keyStorageOf } from '../../run/kem/key-storage';
import { isKemOperation, OPERATION_LABELS } from '../../run/kem/operations';
import { schemeNamed } from '../../schemes/schemes';
import { sum } from '../../base/numbers';
import { millisecondsOf, type Conditions } from './conditions';
import type { Demand, Design } from './design';

/** One of each size: the ATmega1284P has the memories of the ATmega1284. */
export const DISTINCT_CHIPS = CHIPS.filter(
  (chip) =>
    chip ===
    CHIPS.find((first) => first.ramEnd === chip.ramEnd && first.flashBytes === chip.flashBytes),
);

/** In bytes, or for time in milliseconds. */
export interface ResourceBudget {
  readonly resource: 'RAM' | 'flash' | 'EEPROM' | 'time';
  readonly parts: Readonly<Record<string, number>>;
  readonly needed: number;
  readonly available: number;
}

export interface Fit {
  readonly chip: Chip;
  readonly fits: boolean;
  /** `run`: the image was built for this chip and ran on it, with its buffers. */
  readonly evidence: 'run' | 'computed';
  /** RAM comes first. */
  readonly budgets: readonly ResourceBudget[];
  readonly overflows: readonly ResourceBudget[];
  /** To store one public key. It is not computing time, so the time allowed leaves it out. */
  readonly eepromWriteMs: number;
  /** Where a time is allowed and the seed changes it: the time that is judged. */
  readonly slowestSeedMs: number | undefined;
  /** Sentences on the messages that no budget counts. Empty unless they pass through the port. */
  readonly outside: readonly string[];
  /** The operation that needs the most RAM. */
  readonly peakOp: Demand['peak']['op'];
}

function budget(
  resource: ResourceBudget['resource'],
  available: number,
  parts: ResourceBudget['parts'],
): ResourceBudget {
  return { resource, parts, needed: sum(Object.values(parts)), available };
}

export function judgeFit(design: Design, demand: Demand, conditions: Conditions): Fit {
  const { image } = design;
  const { chip = chipNamed(image.mcu), timeLimitMs } = conditions;
  const scheme = isKemOperation(demand.peak.op) ? schemeNamed(image.scheme) : undefined;
  const storage = scheme && keyStorageOf({ chip, keyPlace: image.publicKey }, scheme);
  const slowest = millisecondsOf(Math.max(demand.range?.max ?? 0, demand.cycles), conditions);
  const budgets = [
    budget('RAM', sramBytes(chip), {
      stack: demand.peak.stackBytes,
      heap: demand.peak.heapBytes ?? 0,
      'static data': design.staticRamBytes,
      buffers: demand.peak.bufferBytes,
      'call of main': returnAddressBytes(chip),
      application: conditions.appRamBytes,
    }),
    budget('flash', chip.flashBytes, {
      image: design.flashBytes,
      application: conditions.appFlashBytes,
    }),
    budget('EEPROM', chip.eepromBytes, {
      'public key': storage?.bytes ?? 0,
      application: conditions.appEepromBytes,
    }),
    ...(timeLimitMs === undefined ? [] : [budget('time', timeLimitMs, { computing: slowest })]),
  ];
  const overflows = budgets.filter(({ needed, available }) => needed > available);
  return {
    chip,
    fits: overflows.length === 0,
    evidence: chip.name === image.mcu ? 'run' : 'computed',
    budgets,
    overflows,
    eepromWriteMs: storage?.writeMilliseconds ?? 0,
    slowestSeedMs:
      timeLimitMs !== undefined && slowest > millisecondsOf(demand.cycles, conditions)
        ? slowest
        : undefined,
    outside: scheme && image.publicKey === 'port' ? portNotes(scheme, demand.callbackCycles) : [],
    peakOp: demand.peak.op,
  };
}

/** The share used of the fullest resource: above 1 if it does not fit. */
export function fullness({ budgets }: Fit): number {
  return Math.max(...budgets.map(({ needed, available }) => needed / available));
}

function amount({ resource }: ResourceBudget, value: number): string {
  return resource === 'time' ? formatMilliseconds(value) : `${formatCount(value)} B`;
}

/** Such as "RAM over by 689 B, time over by 12.0 ms", or "Fits, 1,115 B of RAM spare". */
export function describeFit({ fits, budgets: [ram], overflows }: Fit): string {
  if (fits) return `Fits, ${amount(ram, ram.available - ram.needed)} of RAM spare`;
  const text = overflows
    .map((over) => `${over.resource} over by ${amount(over, over.needed - over.available)}`)
    .join(', ');
  return capitalised(text);
}

/** Whether it is within the time allowed only because storing the key is left out. */
export function fitsOnlyWithKeyStored({ fits, budgets, eepromWriteMs }: Fit): boolean {
  const time = budgets.find(({ resource }) => resource === 'time');
  return fits && time !== undefined && time.needed + eepromWriteMs > time.available;
}

/** Phrases on how the time that is judged differs from the time that is shown. */
export function timeNotes(fit: Fit): string[] {
  const { slowestSeedMs, eepromWriteMs } = fit;
  const late = fitsOnlyWithKeyStored(fit) ? ', which is over the time allowed' : '';
  return [
    ...(slowestSeedMs ? [`the slowest seed takes ${formatMilliseconds(slowestSeedMs)}`] : []),
    ...(eepromWriteMs > 0
      ? [`+ ${formatMilliseconds(eepromWriteMs)} to store a key in EEPROM${late}`]
      : []),
  ];
}

/** What the verdicts take for granted. */
export function describeNeeds(conditions: Conditions): string {
  const { appRamBytes, appFlashBytes, appEepromBytes, timeLimitMs } = conditions;
  const [ram, flash, eeprom] = [appRamBytes, appFlashBytes, appEepromBytes].map(formatCount);
  const time = timeLimitMs === undefined ? '' : `, and allows ${formatMilliseconds(timeLimitMs)}`;
  return `A verdict adds the caller's buffers and an application with ${ram} B of RAM, ${flash} B of flash and ${eeprom} B of EEPROM${time}.`;
}

/** With all that qualifies it. One operation may fit while another has failed, which must not pass in silence. */
export function describeVerdict({ problems }: Design, fit: Fit): string {
  const outside = fit.outside.length > 0 ? ` (${OUTSIDE_RAM})` : '';
  const failed = problems.length > 0 ? ', but another operation failed' : '';
  const timed = fit.budgets.some(({ resource }) => resource === 'time');
  return [describeFit(fit) + outside + failed, ...(timed ? timeNotes(fit) : [])].join('; ');
}

export function describeEvidence({ evidence, chip }: Fit): string {
  return evidence === 'run' ? `ran on the ${chip.label}` : `computed for the ${chip.label}`;
}

/** The sums behind a verdict, one line for each resource in use. */
export function explainFit({ budgets, peakOp }: Fit): string[] {
  return budgets
    .filter(({ needed }) => needed > 0)
    .map((item) => {
      const name =
        item.resource === 'RAM' ? `RAM (${OPERATION_LABELS[peakOp]})` : capitalised(item.resource);
      const parts = Object.entries(item.parts).filter(([, value]) => value > 0);
      const terms = parts.map(([part, value]) => `${part} ${formatCount(value)}`).join(' + ');
      const total = `${amount(item, item.needed)} of ${amount(item, item.available)}`;
      return `${name}: ${parts.length > 1 ? `${terms} = ` : ''}${total}`;
    });
}
