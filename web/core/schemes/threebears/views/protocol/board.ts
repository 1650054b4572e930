/** The operation's equations, with each entry as SRAM has it at the cursor. */
import { equalBytes, fromLittleEndian } from '../../../../base/bytes';
import { bearsParameters } from '../../descriptor';
import { balancedDigits, signedDigits } from '../../model/digits';
import { ALIGNED_BYTES, DIGITS, ELEMENT_BYTES, fromAligned } from '../../model/field';
import { countUp } from '../../../../base/numbers';
import { isMakingAgain } from './chapters';
import type { Board, ElementWork, Entry, EquationPart } from './data';
import { agreement, eventsIn, sramAt, type StoryMoment } from './moment';
import { letterOf, nameOf } from './names';
import { isWrite, type OutputStep, type SampleStep, type WriteStep } from './steps';

/** The sampler turns random bytes into digits in place, this many at a time. */
const DIGITS_PER_GROUP = 4;

export function boardAt(moment: StoryMoment): Board {
  const writes = moment.story.steps.filter(isWrite);
  const begun = writes.filter(({ start }) => start <= moment.cycle);
  const addresses = [...new Set(writes.map(({ address }) => address))].sort((a, b) => a - b);
  const buffers = addresses.map((address) => {
    const last = begun.findLast((write) => write.address === address);
    const intact =
      last &&
      (moment.cycle < last.end || equalBytes(sramAt(moment, address, ALIGNED_BYTES), last.bytes));
    return { address, holds: intact ? last.name : undefined };
  });
  const inRam = new Set(buffers.map(({ holds }) => holds));
  const sampled = begun.filter(({ kind }) => kind === 'sample').map(({ name }) => name);
  return {
    equations: equationsOf(moment, (name) => entryAt(moment, writes, name, inRam.has(name))),
    buffers,
    samplings: sampled.length,
    repeats: sampled.length - new Set(sampled).size,
  };
}

type Namer = (row: number, column: number) => string;

function equationsOf(moment: StoryMoment, entry: (name: string) => Entry): EquationPart[][] {
  const { result, firmware } = moment.run;
  const indices = countUp(bearsParameters(firmware.host.scheme).dimension);
  const matrix = (
    caption: string,
    name: Namer,
    rows = indices,
    columns = indices,
  ): EquationPart => ({
    caption,
    rows: rows.map((i) => columns.map((j) => entry(name(i, j)))),
  });
  const column = (caption: string, letter: string): EquationPart =>
    matrix(caption, (i) => nameOf(letter, i), indices, [0]);
  const row = (caption: string, letter: string): EquationPart =>
    matrix(caption, (_, j) => nameOf(letter, j), [0]);
  const single = (caption: string, name: string): EquationPart =>
    matrix(caption, () => name, [0], [0]);
  const capsuleProduct = (): EquationPart[] => [
    matrix('matrix, transposed', (i, j) => nameOf('M', j, i)),
    '⋆',
    column("Bob's secret", 'b'),
    '+',
    column('noise', 'e′'),
  ];

  if (result.op === 'keygen') {
    const m = matrix('public matrix', (i, j) => nameOf('M', i, j));
    return [
      [
        column('public key', 'A'),
        '=',
        m,
        '⋆',
        column("Alice's secret", 'a'),
        '+',
        column('noise', 'e'),
      ],
    ];
  }
  if (result.op === 'encaps') {
    return [
      [column('capsule', 'B'), '=', ...capsuleProduct()],
      [single('mask', 'C'), '=', row('public key', 'A'), '⋆ b +', single('noise', 'e″')],
    ];
  }
  if (!isMakingAgain(moment)) {
    return [[single('mask', 'C'), '=', row('capsule', 'B'), '⋆', column("Alice's secret", 'a')]];
  }
  return [
    [column('arrived', 'B'), '≟', column('made again', 'B′'), '=', ...capsuleProduct()],
    [
      single('mask again', 'C′'),
      '=',
      row("key's noise", 'e'),
      '⋆ b +',
      row("Alice's secret", 'a'),
      '⋆ Mᵀb +',
      single('noise', 'e″'),
    ],
  ];
}

function entryAt(
  moment: StoryMoment,
  writes: readonly WriteStep[],
  name: string,
  inRam: boolean,
): Entry {
  const { cycle, step, running, story } = moment;
  const own = writes.filter((write) => write.name === name);
  const begun = own.filter(({ start }) => start <= cycle);
  const finished = own.filter(({ end }) => end <= cycle);
  const output = story.steps.find(
    (other): other is OutputStep => 'differs' in other && other.name === name && other.end <= cycle,
  );
  const [first, last] = [own.at(0), begun.at(-1)];
  const source = first?.kind === 'load' ? first.source : undefined;
  const writing = last !== undefined && cycle < last.end;

  const state = (): Entry['state'] => {
    if (writing) return 'writing';
    if (inRam) return 'in-ram';
    if (source !== undefined || output?.kind === 'store')
      return letterOf(name) === 'A' ? 'in-key' : 'in-capsule';
    if (!last) return 'waiting';
    const added = writes.some(({ terms, start }) => start <= cycle && terms.includes(name));
    return added ? 'added-in' : 'dropped';
  };
  const digits = (): Int16Array => {
    if (source !== undefined)
      return signedDigits(fromLittleEndian(sramAt(moment, source, ELEMENT_BYTES)));
    if (!writing) return last?.digits ?? new Int16Array();
    if (last.kind === 'sample') return digitsSampled(moment, last);
    return digitsInSram(moment, last.address);
  };
  const operands = running && step?.kind === 'mac' ? [...step.factors, step.name] : [];
  return {
    name,
    state: state(),
    operand: (['a', 'b', 'r'] as const).find((_, i) => operands[i] === name),
    digits: digits(),
    timesSampled: begun.filter(({ kind }) => kind === 'sample').length,
    agrees: writing || !last ? undefined : finished.every(({ agrees }) => agrees),
    sameAsReceived: output?.kind === 'compare' ? !output.differs : undefined,
    writtenAt: (own.find(({ start }) => start > cycle) ?? first)?.start,
  };
}

function digitsInSram(moment: StoryMoment, address: number): Int16Array {
  return signedDigits(fromAligned(sramAt(moment, address, ALIGNED_BYTES)));
}

/** The rest of the buffer still holds the element before. */
function digitsSampled(moment: StoryMoment, step: SampleStep): Int16Array {
  const { done, total } = eventsIn(moment, step, 'byte-squeezed');
  const groups = Math.floor((DIGITS * Math.max(0, done - 1)) / (total || 1) / DIGITS_PER_GROUP);
  const value = fromAligned(sramAt(moment, step.address, ALIGNED_BYTES));
  return balancedDigits(value).slice(0, groups * DIGITS_PER_GROUP);
}

const WORK_TITLES = {
  load: 'Copy into aligned form',
  mac: 'Multiply and accumulate',
  add: 'Add the noise',
  reduce: 'Reduce modulo N',
  store: 'Write out in standard form',
  compare: 'Compare with the capsule',
} as const;

export function workAt(
  moment: StoryMoment,
  step: Exclude<WriteStep, SampleStep> | OutputStep,
): ElementWork {
  const { start, end, name, terms } = step;
  return {
    kind: 'work',
    title: WORK_TITLES[step.kind],
    target: name,
    factors: step.kind === 'mac' ? step.factors : undefined,
    terms,
    digits: digitsInSram(moment, step.address),
    cycles: { done: Math.min(moment.cycle, end) - start, total: end - start },
    agrees: agreement(moment, step),
  };
}
