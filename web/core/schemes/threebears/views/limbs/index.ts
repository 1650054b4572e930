/** The Aligned limbs view: a MAC's three operands, byte by byte and in the other ways to read them. */
import { equalBytes } from '../../../../base/bytes';
import { oncePer } from '../../../../base/memo';
import { formatAddress, plural } from '../../../../base/format';
import type { RecordedRun } from '../../../../run/history/recording';
import { KEM_OPERATIONS } from '../../../../run/kem/entry-points';
import { argumentsIn } from '../../../../run/passing';
import type { Span } from '../../../../run/phases';
import { ALIGNED_BYTES, fromAligned, isAlignedElement, reduce } from '../../model/field';
import {
  alignedWords,
  digitsOf,
  fromAlignedWords,
  macResidue,
  REAL_SHAPE,
  TOY_SHAPE,
  type MacOperands,
} from '../../model/shape';
import { canPaint, type Painter } from '../../../../run/walk/painter';
import { BEARS_VIEWS } from '../entries';
import { macsOf, paintingMacs, stopsAtProbes } from '../macs';
import type { ViewData } from '../../../../run/walk/walk';
import { protocolPainter, storyOf } from '../../../protocol/painter';
import { PAPER_TELLER } from '../protocol/paper-code';
import { formsOf, layoutOf, type Forms, type Layout } from './forms';
import { readingsOf, type Readings } from './readings';

export type OperandName = keyof MacOperands;

export interface Operand extends Forms {
  /** Undefined for the toy, whose bytes come from the model. */
  readonly onChip: OperandOnChip | undefined;
}

export interface OperandOnChip extends Readings {
  readonly address: number;
  /** Its name in the protocol, if this MAC is part of an operation. */
  readonly element: string | undefined;
  /** Of the aligned form: which bytes differ from when the MAC began. */
  readonly changed: readonly boolean[];
  /** `partial` is r while the MAC is writing it, when it need not be an element at all. */
  readonly check: 'unchanged' | 'partial' | 'right' | 'wrong';
}

export interface LimbsData extends ViewData {
  readonly layout: Layout;
  readonly operands: Readonly<Record<OperandName, Operand>>;
}

interface MacEntry {
  readonly addresses: readonly number[];
  readonly bytes: readonly Uint8Array[];
}

/** In the order of `bears_mac`'s arguments. */
const ARGUMENTS = ['r', 'a', 'b'] as const;

const entryOf = oncePer((mac: Span, { history }: RecordedRun): MacEntry => {
  const data = history.dataAt(mac.startCycle);
  const addresses = argumentsIn(data).slice(0, ARGUMENTS.length);
  return { addresses, bytes: addresses.map((at) => data.slice(at, at + ALIGNED_BYTES)) };
});

function elementNames(run: RecordedRun, macIndex: number): readonly string[] {
  const tellers = [PAPER_TELLER];
  const entry = { ...BEARS_VIEWS.limbs, runs: KEM_OPERATIONS };
  if (!canPaint(protocolPainter(entry, tellers), run)) return [];
  const step = storyOf(run, tellers)
    .steps.filter(({ effects }) => effects?.factors)
    .at(macIndex);
  return step?.effects?.factors ? [step.name, ...step.effects.factors] : [];
}

export function limbsOnChip(run: RecordedRun, macIndex: number, cycle: number): LimbsData {
  const entry = entryOf(macsOf(run)[macIndex], run);
  const elements = elementNames(run, macIndex);
  const finished = cycle >= macsOf(run)[macIndex].endCycle;
  const data = run.history.dataAt(cycle);
  const now = entry.addresses.map((at) => data.slice(at, at + ALIGNED_BYTES));

  const check = (i: number): OperandOnChip['check'] => {
    const isResult = ARGUMENTS[i] === 'r';
    if (isResult && finished) {
      const [r, a, b] = entry.bytes.map(fromAligned);
      const right = reduce(fromAligned(now[i])) === macResidue(REAL_SHAPE, { r, a, b });
      return right && isAlignedElement(now[i]) ? 'right' : 'wrong';
    }
    if (equalBytes(now[i], entry.bytes[i])) return 'unchanged';
    return isResult ? 'partial' : 'wrong';
  };
  const [r, a, b] = now.map((bytes, i) => ({
    ...formsOf(bytes),
    onChip: {
      ...readingsOf(fromAligned(bytes)),
      address: entry.addresses[i],
      element: elements.at(i),
      changed: Array.from(bytes, (byte, at) => byte !== entry.bytes[i][at]),
      check: check(i),
    },
  }));
  return {
    sentence: describeOperands(a.onChip, b.onChip, r.onChip),
    layout: layoutOf(REAL_SHAPE),
    operands: { a, b, r },
  };
}

function describeOperands(a: OperandOnChip, b: OperandOnChip, r: OperandOnChip): string {
  const [atA, atB, atR] = [a, b, r].map(({ address }) => formatAddress(address));
  const changed = plural(r.changed.filter(Boolean).length, 'byte');
  const progress = {
    unchanged: 'is as the MAC found it',
    partial: `is part-way, with ${changed} changed`,
    right: 'now holds r + a ⋆ b, as the model says',
    wrong: 'should now hold r + a ⋆ b, but the model disagrees',
  }[r.check];
  return `Each operand is ${ALIGNED_BYTES} bytes of SRAM, with its high half starting on a word. a is at ${atA} and b at ${atB}; r, at ${atR}, ${progress}.`;
}

/** `written` is r as the toy's MAC has left it so far, if that is known word by word. */
export function limbsToy(
  operands: MacOperands,
  written?: readonly bigint[],
  done = false,
): LimbsData {
  const { byte, bytesPerWord, lambda } = TOY_SHAPE;
  const [r, a, b] = ARGUMENTS.map((name) => {
    const words = (name === 'r' ? written : undefined) ?? alignedWords(TOY_SHAPE, operands[name]);
    const bytes = words.flatMap((word) => digitsOf(word, byte, bytesPerWord));
    return { ...formsOf(Uint8Array.from(bytes, Number)), onChip: undefined };
  });
  const rNow = written ? fromAlignedWords(TOY_SHAPE, written) : operands.r;
  const ofR = done
    ? `The MAC has made r = ${rNow}.`
    : rNow === operands.r
      ? `r is shown as the MAC found it, ${rNow}.`
      : 'The MAC is part-way through writing r.';
  return {
    sentence: `In this model a byte is a decimal digit, and a word is two. a = ${operands.a} splits at λ = ${lambda} into L = ${operands.a % lambda} and H = ${operands.a / lambda}, and H moves up one place to start on a word. ${ofR}`,
    layout: layoutOf(TOY_SHAPE),
    operands: { a, b, r },
  };
}

export const LIMBS_PAINTER: Painter<LimbsData> = {
  entry: BEARS_VIEWS.limbs,
  onlyIfChosen: true,
  ...paintingMacs(limbsOnChip),
  guide: (run) => ({ stops: { mac: stopsAtProbes(run) } }),
  besideToy: ({ operands }, toy, position) =>
    limbsToy(operands, toy.resultAt(position), position >= toy.end),
};
