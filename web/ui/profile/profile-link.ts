/** A profiled run, a second one to compare it with, and how they are being looked at. */
import { imageNamed, operationsOf } from '../../core/run/catalogue';
import { InputError, quoted } from '../../core/base/errors';
import type { Breakpoints } from '../../core/run/history/breakpoints';
import { OPERATIONS, type OperationName } from '../../core/run/kem/entry-points';
import { parseChoice, parseNumber } from '../../core/base/parse';
import { entryOf, hasEntry, type Subject } from '../../core/run/subject';
import { choice, CLOCK, optionalChoice, SEED, unused } from '../links/common-fields';
import {
  alwaysWritten,
  field,
  group,
  optional,
  prefixed,
  screenLink,
  type Field,
} from '../links/fields';
import { serialField } from '../links/serial-field';
import {
  anyOrigin,
  BREAKPOINTS,
  CALL_FIELDS,
  DEFAULT_IMAGE,
  MAX_CYCLE,
  parseCycle,
  type Images,
} from '../links/subject-fields';
import type { CycleRange } from '../parts/time-window';

export const PROFILE_TABS = ['functions', 'lines', 'classes', 'compare'] as const;
export type ProfileTab = (typeof PROFILE_TABS)[number];

const FLAME_ORDERS = ['time', 'merged'] as const;
export type FlameOrder = (typeof FLAME_ORDERS)[number];

/** The default is a few seconds of simulation, since most programs from reset never end. */
export const CYCLE_LIMIT = { min: 1, max: MAX_CYCLE, default: 50_000_000 } as const;

export interface ProfileState {
  readonly subject: Subject;
  /** What it is compared with. */
  readonly baseline: Subject | undefined;
  readonly limit: number;
  /** Where it is not that of the run itself, or of a saved run. */
  readonly baselineLimit: number | undefined;
  readonly tab: ProfileTab;
  readonly flame: FlameOrder;
  readonly zoom: CycleRange | undefined;
  /** The cycle that the machine drawer shows. Undefined while it is closed. */
  readonly cursor: number | undefined;
  readonly breakpoints: Breakpoints;
  readonly clockMHz: number;
}

function parseLimit(text: string): number {
  return parseNumber(text.replace(/[\s,_']/g, ''), CYCLE_LIMIT.min, CYCLE_LIMIT.max);
}

function parseRange(text: string): CycleRange {
  const [from, to, ...rest] = text.split('-').map((end) => parseCycle(end));
  if (rest.length === 0 && from < to) return { from, to };
  throw new InputError(`${quoted(text)} is not a range of cycles, such as 1000-2000.`);
}

function operationField({ origin, function: name }: Subject): Field<Subject['op'], Images> {
  if (!hasEntry(origin)) return name === undefined ? optionalChoice('op', OPERATIONS) : unused();
  const offered = (images: Images): readonly OperationName[] =>
    operationsOf(entryOf(images, origin));
  return alwaysWritten<Subject['op'], Images>({
    name: 'op',
    defaultIn: (images) => offered(images)[0],
    parse: (text, images) => parseChoice(text, offered(images)),
  });
}

const SUBJECT: Field<Subject, Images> = group<
  Omit<Subject, 'scheme' | 'publicKey' | 'call' | 'given' | 'flips'>,
  Images
>({
  origin: anyOrigin(DEFAULT_IMAGE),
  ...CALL_FIELDS,
  op: operationField,
  seed: SEED,
  serial: serialField,
});

/** There is none unless the link names a program that can be found. */
const BASELINE: Field<Subject | undefined, Images> = {
  read(link, images) {
    const id = optional<unknown, Images>({
      name: 'image',
      parse: (text) => imageNamed(images, text),
    });
    const named =
      link.text('file') ?? link.text('example') ?? link.text('design') ?? id.read(link, images);
    return named === undefined ? undefined : SUBJECT.read(link, images);
  },
  write: (subject) => (subject ? SUBJECT.write(subject) : {}),
};

export const profileLink = screenLink<ProfileState, Images>('profile', {
  subject: SUBJECT,
  baseline: prefixed('vs-', BASELINE),
  limit: field<number>({ name: 'limit', default: CYCLE_LIMIT.default, parse: parseLimit }),
  baselineLimit: optional({ name: 'vs-limit', parse: parseLimit }),
  tab: choice('tab', PROFILE_TABS, 'functions'),
  flame: choice('flame', FLAME_ORDERS, 'time'),
  zoom: optional({ name: 'zoom', parse: parseRange, format: ({ from, to }) => `${from}-${to}` }),
  cursor: optional({ name: 'cycle', parse: parseCycle }),
  breakpoints: BREAKPOINTS,
  clockMHz: CLOCK,
});
