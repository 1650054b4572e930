/** What the tellers of ThreeBears' three bodies of code share. */
import { countUp } from '../../../../base/numbers';
import type { RecordedRun } from '../../../../run/history/recording';
import { Shapes } from '../../../protocol/board';
import { byteArgument, callsOf, traceCalls, type Call } from '../../../protocol/calls';
import { wipeStep } from '../../../protocol/results';
import type { Equation, Given, Step, StepMakers, Story, Teller } from '../../../protocol/story';
import { bearsParameters, isThreeBears } from '../../descriptor';
import { DIGIT_RADIX, NOISE_DIGIT_LIMIT, signedDigits } from '../../model/digits';
import { DIGITS } from '../../model/field';
import { hasFec } from '../../model/threebears';
import { AGAIN, bearsChapters } from './chapters';
import { bitByBit, CodeWordSteps } from './code-word';
import { ElementSteps, placeOf } from './element-steps';
import { ALIGNED } from './forms';
import { Hashes, SPONGE_PROBES, SPONGE_SYMBOLS } from './hashes';
import { describeElement } from './names';
import { Reference } from './reference';

export interface Parts {
  readonly run: RecordedRun;
  readonly reference: Reference;
  readonly elements: ElementSteps;
  readonly hashes: Hashes;
  readonly word: CodeWordSteps;
  /** All the outermost calls, for a step that is made of several. */
  readonly calls: () => readonly Call[];
}

interface BearsCode extends Pick<Teller, 'symbols' | 'probes'>, Pick<Story, 'product'> {
  /** Further functions to trace, which it need not have. */
  readonly inner?: readonly string[];
  readonly memory: string;
  /** Whether it makes Bob's mask again from Alice's own, and not from the matrix. */
  readonly reusesMask?: boolean;
  /** Whether it takes the parts of a capsule in Tiny's order, which gives other chapters. */
  readonly isTiny?: boolean;
  readonly makers: (parts: Parts) => StepMakers;
}

export const BIT_BY_BIT_PROBES: Teller['probes'] = ({ firmware }) => [
  'nibbles-read',
  ...(hasFec(bearsParameters(firmware.host.scheme)) ? ['syndrome-byte', 'locator-tried'] : []),
];

/** The paper's rounding and Melas code, which Tiny has too. */
export function bitByBitMakers(word: CodeWordSteps, calls: Parts['calls']): StepMakers {
  return {
    melas_encode: (call) => word.code(call, bitByBit),
    melas_correct: (call) => word.code(call, bitByBit),
    rounding_recover: (call) => word.read(call, ALIGNED),
    rounding_hide: (call) =>
      byteArgument(call, 2) === 0 ? word.hideInPairs(callsOf(calls(), call.symbol)) : undefined,
  };
}

function equationsOf({ run, reference }: Parts, code: BearsCode, again: boolean): Equation[] {
  const shapes = new Shapes(reference.parameters.dimension);
  const [a, noise] = ["Alice's secret", shapes.single('noise', 'e″')];
  const capsuleProduct = [
    ...[shapes.matrix('matrix, transposed', 'M', true), '⋆'],
    ...[shapes.column("Bob's secret", 'b'), '+', shapes.column('noise', 'e′')],
  ];
  if (run.result.op === 'keygen') {
    const product = [shapes.matrix('public matrix', 'M'), '⋆', shapes.column(a, 'a')];
    return [[shapes.column('public key', 'A'), '=', ...product, '+', shapes.column('noise', 'e')]];
  }
  const mask = shapes.single('mask', 'C');
  if (run.result.op === 'encaps') {
    return [
      [shapes.column('capsule', 'B'), '=', ...capsuleProduct],
      [mask, '=', shapes.row('public key', 'A'), '⋆ b +', noise],
    ];
  }
  if (!again) return [[mask, '=', shapes.row('capsule', 'B'), '⋆', shapes.column(a, 'a')]];
  const [e, secret] = [shapes.row("key's noise", 'e'), shapes.row(a, 'a')];
  const sum = code.reusesMask
    ? ['= C +', e, '⋆ b −', secret, '⋆ e′ +']
    : ['=', e, '⋆ b +', secret, '⋆ Mᵀb +'];
  return [
    [shapes.column('arrived', 'B'), '≟', shapes.column('again', 'B′'), '=', ...capsuleProduct],
    [shapes.single('mask again', 'C′'), ...sum, noise],
  ];
}

function givenOf({ run, reference }: Parts): Map<string, Given> {
  const count = run.result.op === 'keygen' ? 0 : reference.parameters.dimension;
  return new Map(
    countUp(count).map((index) => {
      const { name, expected } = reference.received(index);
      return [name, { digits: signedDigits(expected), place: placeOf(name) }];
    }),
  );
}

/** The last comparison is over when the chip has its verdict. */
function untilVerdict(run: RecordedRun, steps: readonly Step[]): Step[] {
  const verdict = run.events.named('verdict').at(0)?.cycle ?? 0;
  const last = steps.findLast(({ start }) => start < verdict);
  return steps.map((step) =>
    step === last && step.kind === 'hide' ? { ...step, end: verdict } : step,
  );
}

function tell(run: RecordedRun, code: BearsCode): Story {
  const { product, memory, symbols, inner = [] } = code;
  const reference = new Reference(run);
  const elements = new ElementSteps(run, reference, product);
  const parts: Parts = {
    ...{ run, reference, elements, calls: () => calls },
    hashes: new Hashes(run, reference),
    word: new CodeWordSteps(run, reference, elements),
  };
  const makers: Partial<StepMakers> = {
    ...code.makers(parts),
    wipe_dead_stack: (call) => wipeStep(run, call),
  };
  const calls = traceCalls(run, [...Object.keys(makers), ...symbols, ...inner, ...SPONGE_SYMBOLS]);
  const steps = untilVerdict(
    run,
    calls.flatMap((call) => makers[call.symbol]?.(call) ?? []),
  );
  const chapters = bearsChapters(run, reference, steps, code.isTiny);
  const again = chapters.find(({ title }) => title === AGAIN.title)?.start ?? Infinity;
  return {
    ...{ steps, chapters, product, describe: describeElement },
    notation: {
      ...{ times: '⋆', digits: DIGITS, limit: DIGIT_RADIX / 2, noiseLimit: NOISE_DIGIT_LIMIT },
      element: 'Each tile is a 3120-bit number, and ⋆ is the product of two of them modulo N.',
      plot: 'Each tile plots a 3120-bit number as 312 signed digits. A random number fills the tile. Secrets and noise are so small that they look flat.',
      memory,
    },
    equationsAt: (cycle) => equationsOf(parts, code, cycle >= again),
    given: givenOf(parts),
    expected: { outputs: reference.outputs, rejects: reference.rejects },
  };
}

export function bearsTeller(code: BearsCode): Teller {
  return {
    knows: ({ firmware }) => isThreeBears(firmware.host.scheme),
    symbols: [...code.symbols, ...SPONGE_SYMBOLS, 'wipe_dead_stack'],
    probes: (run) => [...SPONGE_PROBES, ...code.probes(run)],
    tell: (run) => tell(run, code),
  };
}
