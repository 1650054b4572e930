/** A moment of a run, and how it is being looked at. */
import { operationsOf } from '../../core/run/catalogue';
import { parseHex, toHex } from '../../core/base/bytes';
import { recordOf } from '../../core/base/collections';
import { InputError, quoted } from '../../core/base/errors';
import type { Breakpoints } from '../../core/run/history/breakpoints';
import {
  formatOperand,
  OPERAND_NAMES,
  parseOperand,
  presetOperands,
  presetsOf,
  type OperandPreset,
} from '../../core/schemes/threebears/operands';
import { OPERATIONS, type Buffers, type OperationName } from '../../core/run/kem/entry-points';
import type { ImageEntry } from '../../core/run/manifest';
import { fromAligned, toAligned } from '../../core/schemes/threebears/model/field';
import {
  REAL_SHAPE,
  TOY_SHAPE,
  type MacOperands,
  type Shape,
} from '../../core/schemes/threebears/model/shape';
import { parseChoice, parseNumber } from '../../core/base/parse';
import { KECCAK_STATE_BYTES } from '../../core/schemes/keccak/kernel';
import { imageOf, type Subject } from '../../core/run/subject';
import type { StepOperation } from '../../core/run/walk/view-entry';
import {
  PANELS,
  toyViewOf,
  VIEW_NAMES,
  type ViewChoice,
  type PanelName,
} from '../../core/schemes/view-entries';
import type { Anchor } from '../../core/run/walk/anchor';
import { GRAINS, type Grain } from '../../core/run/walk/walk';
import { choice, CLOCK, flag, optionalChoice, unused, WRITTEN_SEED } from '../links/common-fields';
import {
  alwaysWritten,
  group,
  optional,
  screenLink,
  type Field,
  type Table,
} from '../links/fields';
import { formatLink, type LinkValues } from '../links/hash';
import { serialField } from '../links/serial-field';
import {
  anyOrigin,
  BREAKPOINTS,
  CALL_FIELDS,
  callChoiceOf,
  derived,
  parseCycle,
  UNTOUCHED,
  WIRE_FIELDS,
  type CallChoice,
  type Images,
  type WireSubject,
} from '../links/subject-fields';
import { openingOf } from './opening';

/** What is chosen inside a view. A view shows its usual panel in place of another view's. */
export interface ViewDetail {
  readonly panel: PanelName | undefined;
  readonly shownOperand: keyof MacOperands;
  /** The bit of Keccak's state that its view follows. */
  readonly keccakBit?: number;
}

/** What is run. A change to any of it needs a new recording. */
interface Stepped extends WireSubject<ImageEntry | undefined>, CallChoice, Pick<Subject, 'serial'> {
  /** Undefined for a call of any other function, and for a run from reset. */
  readonly op: StepOperation | undefined;
  readonly preset: OperandPreset;
  /** Used in place of the preset's. */
  readonly typed: Partial<MacOperands>;
  readonly misprint: boolean;
  /** The inputs of an operation other than the MAC, in place of the seed's. */
  readonly inputs?: Buffers;
}

export interface StepState extends Stepped, ViewDetail {
  /** A cycle, or a step of the toy model. */
  readonly position: number;
  readonly anchor: Anchor | undefined;
  readonly view: ViewChoice;
  readonly grain: Grain | undefined;
  readonly drawer: boolean;
  readonly breakpoints: Breakpoints;
  readonly clockMHz: number;
}

export function shapeOf(op: StepOperation | undefined): Shape {
  return op === 'toy' ? TOY_SHAPE : REAL_SHAPE;
}

export function stepOperationsOf(image: ImageEntry): readonly StepOperation[] {
  return toyViewOf(image) ? [...operationsOf(image), 'toy'] : operationsOf(image);
}

/** A lone MAC is the quickest to follow. */
export function usualOperation<Op extends StepOperation>(offered: readonly Op[]): Op {
  return offered.find((op) => op === 'mac') ?? offered[0];
}

function operationField({ image, function: name }: Stepped): Field<Stepped['op'], Images> {
  if (!image)
    return name === undefined ? optionalChoice<StepOperation>('op', OPERATIONS) : unused();
  const offered = stepOperationsOf(image);
  return alwaysWritten<Stepped['op']>({
    name: 'op',
    defaultIn: () => usualOperation(offered),
    parse: (text) => parseChoice(text, offered),
  });
}

function operandFields({ op }: Stepped): Field<Stepped['typed'], Images> {
  const operand = (name: string): Field<bigint | undefined, unknown> =>
    optional({
      name,
      parse: (text) => parseOperand(text, name, shapeOf(op)),
      format: formatOperand,
    });
  return group<Stepped['typed']>({ a: operand('a'), b: operand('b'), r: operand('r') });
}

function parseInput(text: string): [string, Uint8Array] {
  const [, name, hex] = /^([a-z]\w*)-((?:[\da-f]{2})+)$/i.exec(text) ?? [];
  if (!hex) throw new InputError(`${quoted(text)} is not a name and bytes, such as coins-00ff.`);
  return [name, parseHex(hex, `The input ${name}`, hex.length / 2)];
}

function inputsField({ op }: Pick<Stepped, 'op'>): Field<Stepped['inputs'], Images> {
  if (op === undefined || op === 'mac' || op === 'toy') return unused();
  return optional<Buffers>({
    name: 'inputs',
    parse: (text) => Object.fromEntries(text.split(',').map(parseInput)),
    format: (inputs) =>
      Object.entries(inputs)
        .map(([name, bytes]) => `${name}-${toHex(bytes)}`)
        .join(','),
  });
}

const DEFAULT_STEP_IMAGE = 'me-bbear';

const STEPPED_FIELDS: Table<Stepped, Images> = {
  origin: anyOrigin(DEFAULT_STEP_IMAGE),
  image: ({ origin }) => derived((images) => imageOf(images, origin)),
  seed: WRITTEN_SEED,
  ...WIRE_FIELDS,
  ...CALL_FIELDS,
  op: operationField,
  serial: serialField,
  preset: ({ op }) => choice('operands', presetsOf(shapeOf(op)), presetsOf(shapeOf(op))[0]),
  typed: operandFields,
  misprint: flag('misprint'),
  inputs: inputsField,
};

export const STEPPED = group<Stepped, Images>(STEPPED_FIELDS);

/** In `column.12.34.911190-5000`, cycle 5,000 of 911,190 is 34 after that probe's passing number 12. */
const ANCHOR = optional<Anchor>({
  name: 'at',
  parse(text) {
    const [, mark, ...numbers] = /^(.+)\.(\d+)\.(\d+)\.(\d+)(?:-(\d+))?$/.exec(text) ?? [];
    if (!mark)
      throw new InputError(`${quoted(text)} is not an anchor, such as column.12.0.911190.`);
    const [index, cyclesAfter, runCycles, cycle] = numbers.filter(Boolean).map(parseCycle);
    return { mark, index, cyclesAfter, runCycles, cycle };
  },
  format: ({ mark, index, cyclesAfter, runCycles, cycle }) =>
    [mark, index, cyclesAfter, runCycles].join('.') + (cycle === undefined ? '' : `-${cycle}`),
});

const WRITTEN = screenLink<StepState, Images>('step', {
  ...STEPPED_FIELDS,
  position: alwaysWritten({ name: 'cycle', defaultIn: () => 0, parse: parseCycle }),
  anchor: ANCHOR,
  view: choice('view', ['auto', ...VIEW_NAMES], 'auto'),
  panel: optionalChoice('panel', PANELS),
  shownOperand: choice('show', OPERAND_NAMES, 'a'),
  keccakBit: optional({
    name: 'bit',
    parse: (text) => parseNumber(text, 0, 8 * KECCAK_STATE_BYTES - 1),
  }),
  grain: optionalChoice('grain', GRAINS),
  drawer: flag('drawer'),
  breakpoints: BREAKPOINTS,
  clockMHz: CLOCK,
});

/** A link with no more than these has asked for no run and no moment. */
const BARE_NAMES = ['v', 'image', 'seed'];

export const stepLink: typeof WRITTEN = {
  ...WRITTEN,
  read(values, images) {
    const { state, problems } = WRITTEN.read(values, images);
    const isBare = [...values.keys()].every((name) => BARE_NAMES.includes(name));
    return { state: { ...state, ...(isBare && state.image && openingOf(state.image)) }, problems };
  },
};

/** A link from another screen to one cycle of a subject. */
export function momentLink(
  subject: Subject & Partial<Pick<Stepped, 'image'>>,
  position: number,
  clockMHz: number,
): string {
  const { image, op, flips = UNTOUCHED.flips, given = {} } = subject;
  const stepped = { ...subject, image, op, flips, given };
  return formatLink('step', {
    ...STEPPED.write({ ...stepped, preset: presetsOf(REAL_SHAPE)[0], typed: {}, misprint: false }),
    cycle: String(position),
    ...CLOCK.write(clockMHz),
  });
}

/** What a link holds, beside its program, to run an operation on these very inputs. */
export function inputValues(op: OperationName, inputs: Buffers): LinkValues {
  if (op !== 'mac') return { op, ...inputsField({ op }).write(inputs) };
  return { op, ...recordOf(OPERAND_NAMES, (name) => formatOperand(fromAligned(inputs[name]))) };
}

export function operandsOf({ op, preset, seed, typed }: Stepped): MacOperands {
  const { r, a, b } = presetOperands(shapeOf(op), preset, seed);
  return { r: typed.r ?? r, a: typed.a ?? a, b: typed.b ?? b };
}

/** The toy stands for the image's own MAC. */
export function subjectOf(stepped: Stepped): Subject {
  const { origin, seed, serial, flips } = stepped;
  const program = { origin, seed, ...callChoiceOf(stepped) };
  const op = stepped.op === 'toy' ? 'mac' : stepped.op;
  if (op !== 'mac' && stepped.inputs) return { ...program, op, given: stepped.inputs };
  if (op !== 'mac') return { ...program, serial, op, flips, given: stepped.given };
  const { r, a, b } = operandsOf(stepped);
  return { ...program, op, given: { r: toAligned(r), a: toAligned(a), b: toAligned(b) } };
}
