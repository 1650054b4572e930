/** A moment of a run, and how it is being looked at. */
import { operationsOf, type ImageEntry } from '../catalogue';
import { parseSourceLine } from '../debug/lines';
import { InputError, quoted } from '../errors';
import type { Breakpoints } from '../history/breakpoints';
import {
  formatOperand,
  OPERAND_NAMES,
  parseOperand,
  presetsOf,
  type OperandPreset,
} from '../kem/operands';
import { OPERATIONS } from '../kem/operations';
import { REAL_SHAPE, TOY_SHAPE, type MacOperands, type Shape } from '../model/shape';
import { hasPaperMac, VIEW_NAMES } from '../views/choices';
import { GRAINS, type Grain } from '../walk/walk';
import {
  clockValue,
  experimentValues,
  readClock,
  readExperiment,
  type Experiment,
} from './experiment';
import { formatLink, LinkReader } from './link';
import { parseChoice, parseNumber } from '../parse';

export const STEP_OPERATIONS = [...OPERATIONS, 'toy'] as const;
export type StepOperation = (typeof STEP_OPERATIONS)[number];

export const VIEWS = ['auto', ...VIEW_NAMES] as const;
export type ViewChoice = (typeof VIEWS)[number];

/** tripleMAC's, Karatsuba's, the ways that Limbs reads an operand, and the NTT's. */
export const PANELS = [
  ...(['equation', 'sums', 'fourth', 'bytes'] as const),
  ...(['step', 'speed', 'memory'] as const),
  ...(['words', 'digits', 'limbs'] as const),
  ...(['layers', 'numbers'] as const),
] as const;
export type Panel = (typeof PANELS)[number];

/** What is chosen inside a view. A view shows its usual panel in place of another view's. */
export interface ViewDetail {
  readonly panel: Panel | undefined;
  readonly shownOperand: keyof MacOperands;
}

export const MAX_BREAKPOINTS = 64;

/** What is run. A change to any of it needs a new recording. */
export interface StepSubject extends Experiment {
  readonly op: StepOperation;
  readonly preset: OperandPreset;
  /** Used in place of the preset's. */
  readonly typed: Partial<MacOperands>;
  readonly misprint: boolean;
}

export interface StepState extends StepSubject, ViewDetail {
  /** A cycle, or a step of the toy model. */
  readonly position: number;
  readonly view: ViewChoice;
  readonly grain: Grain | undefined;
  readonly drawer: boolean;
  readonly breakpoints: Breakpoints;
  readonly clockMHz: number;
}

export function shapeOf(op: StepOperation): Shape {
  return op === 'toy' ? TOY_SHAPE : REAL_SHAPE;
}

export function stepOperationsOf(image: ImageEntry): readonly StepOperation[] {
  return hasPaperMac(image) ? [...operationsOf(image), 'toy'] : operationsOf(image);
}

function parseList<T>(text: string, parseItem: (item: string) => T): T[] {
  const items = [...new Set(text.split(',').filter(Boolean))];
  if (items.length > MAX_BREAKPOINTS)
    throw new InputError(`The limit is ${MAX_BREAKPOINTS} of them.`);
  return items.map(parseItem);
}

function requireSourceLine(text: string): string {
  if (parseSourceLine(text)) return text;
  throw new InputError(`${quoted(text)} is not a file and line, such as threebears/kem.c:40.`);
}

export function readBreakpoints(link: LinkReader): Breakpoints {
  return {
    sourceLines: link.read('break', [], (text) => parseList(text, requireSourceLine)),
    algorithmLines: link.read('break-line', [], (text) =>
      parseList(text, (item) => parseNumber(item, 1, 44)),
    ),
    bytes: link.read('watch', [], (text) =>
      parseList(text, (item) => parseNumber(item, 0, 0xffff)),
    ),
  };
}

export function readStepLink(
  values: URLSearchParams,
  images: readonly ImageEntry[],
): { state: StepState; problems: readonly string[] } {
  const link = new LinkReader(values);
  const flag = (name: string): boolean =>
    link.read(name, false, (text) => parseChoice(text, ['0', '1']) === '1');
  const experiment = readExperiment(link, images, 'me-bbear');
  const offered = stepOperationsOf(experiment.image);
  const usual = offered.includes('mac') ? 'mac' : offered[0];
  const op = link.read('op', usual, (text) => parseChoice(text, offered));
  const shape = shapeOf(op);
  const typed = OPERAND_NAMES.flatMap((name) =>
    link.read(name, [], (text): [string, bigint][] => [[name, parseOperand(text, name, shape)]]),
  );
  const state: StepState = {
    ...experiment,
    op,
    preset: link.read('operands', presetsOf(shape)[0], (text) =>
      parseChoice(text, presetsOf(shape)),
    ),
    typed: Object.fromEntries(typed),
    misprint: flag('misprint'),
    position: link.read('cycle', 0, (text) => parseNumber(text, 0, 1e12)),
    view: link.read('view', 'auto', (text) => parseChoice(text, VIEWS)),
    panel: link.read('panel', undefined, (text): Panel | undefined => parseChoice(text, PANELS)),
    shownOperand: link.read('show', 'a', (text) => parseChoice(text, OPERAND_NAMES)),
    grain: link.read('grain', undefined, (text): Grain | undefined => parseChoice(text, GRAINS)),
    drawer: flag('drawer'),
    breakpoints: readBreakpoints(link),
    clockMHz: readClock(link),
  };
  return { state, problems: link.problems };
}

export function subjectValues(subject: StepSubject): Record<string, string | undefined> {
  const { op, preset, typed, misprint } = subject;
  return {
    ...experimentValues(subject),
    op,
    operands: preset === presetsOf(shapeOf(op))[0] ? undefined : preset,
    ...Object.fromEntries(
      Object.entries(typed).map(([name, value]) => [name, formatOperand(value)]),
    ),
    misprint: misprint ? '1' : undefined,
  };
}

export function breakpointValues({
  sourceLines,
  algorithmLines,
  bytes,
}: Breakpoints): Record<string, string | undefined> {
  const list = (items: readonly (string | number)[]): string | undefined =>
    items.slice(-MAX_BREAKPOINTS).join(',') || undefined;
  return { break: list(sourceLines), 'break-line': list(algorithmLines), watch: list(bytes) };
}

export function stepLink(state: StepState): string {
  return formatLink('step', {
    ...subjectValues(state),
    cycle: String(state.position),
    view: state.view === 'auto' ? undefined : state.view,
    panel: state.panel,
    show: state.shownOperand === 'a' ? undefined : state.shownOperand,
    grain: state.grain,
    drawer: state.drawer ? '1' : undefined,
    ...breakpointValues(state.breakpoints),
    clock: clockValue(state.clockMHz),
  });
}

/** A link to one cycle of an exchange. */
export function momentLink(
  experiment: Experiment,
  op: StepOperation,
  cycle: number,
  clockMHz: number,
): string {
  return formatLink('step', {
    ...experimentValues(experiment),
    op,
    cycle: String(cycle),
    clock: clockValue(clockMHz),
  });
}
