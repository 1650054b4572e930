/** What the tellers of ML-KEM's two bodies of code share. */
import { recordOf } from '../../../../base/collections';
import { countUp } from '../../../../base/numbers';
import type { RecordedRun } from '../../../../run/history/recording';
import { Shapes } from '../../../protocol/board';
import { callsOf, traceCalls, type Call } from '../../../protocol/calls';
import { wipeStep } from '../../../protocol/results';
import type {
  Equation,
  Given,
  Place,
  Step,
  StepMakers,
  Story,
  Teller,
} from '../../../protocol/story';
import { COEFFICIENTS, Q } from '../../model/ntt';
import { AGAIN, mlKemChapters } from './chapters';
import { ElementSteps } from './element-steps';
import { POLYNOMIALS } from './forms';
import { Hashes, SPONGE_SYMBOLS } from './hashes';
import { describeElement } from './names';
import { messageStep } from './reading';
import { Reference, type Element } from './reference';

export interface Parts {
  readonly run: RecordedRun;
  readonly reference: Reference;
  readonly elements: ElementSteps;
  readonly hashes: Hashes;
}

interface MlKemCode extends Pick<Teller, 'symbols'> {
  readonly memory: string;
  /** Joins the calls that make one step. */
  readonly gather?: (calls: readonly Call[]) => Call[];
  /** For the functions that only this code calls. */
  readonly makers: (parts: Parts) => StepMakers;
}

function equationsOf({ run, reference }: Parts, again: boolean): Equation[] {
  const shapes = new Shapes(reference.pke.k);
  const s = "Alice's secret";
  if (run.result.op === 'keygen') {
    const product = [shapes.matrix('public matrix', 'A'), '·', shapes.column(s, 's')];
    return [[shapes.column('public key', 't'), '=', ...product, '+', shapes.column('noise', 'e')]];
  }
  const u = [
    ...[shapes.matrix('matrix, transposed', 'A', true), '·'],
    ...[shapes.column("Bob's secret", 'y'), '+', shapes.column('noise', 'e′')],
  ];
  const rest = ['· y +', shapes.single('noise', 'e″'), '+', shapes.single('message', 'm')];
  const t = shapes.row('public key', 't');
  if (run.result.op === 'encaps') {
    return [
      [shapes.column('capsule', 'u'), '=', ...u],
      [shapes.single('capsule', 'v'), '=', t, ...rest],
    ];
  }
  if (!again) {
    const mask = [shapes.row(s, 's'), '·', shapes.column('capsule', 'u')];
    return [[shapes.single('unmasked', 'w'), '=', shapes.single('capsule', 'v'), '−', ...mask]];
  }
  const key = reference.hasShortKey
    ? ['= (A ·', shapes.row(s, 's'), '+', shapes.row("key's noise", 'e'), ')']
    : ['=', t];
  return [
    [shapes.column('arrived', 'u'), '≟', shapes.column('again', 'u′'), '=', ...u],
    [shapes.single('arrived', 'v'), '≟', shapes.single('again', 'v′'), ...key, ...rest],
  ];
}

function givenOf({ run: { result }, reference }: Parts): Map<string, Given> {
  const { k } = reference.pke;
  const placed = (
    place: Place,
    count: number,
    element: (i: number) => Element,
  ): (readonly [string, Given])[] =>
    countUp(count)
      .map(element)
      .map(({ name, expected }) => [name, { digits: POLYNOMIALS.plot(expected), place }] as const);
  const opens = result.op === 'decaps';
  const holdsKeys = opens && !reference.hasShortKey;
  return new Map([
    ...placed('in-capsule', opens ? k + 1 : 0, (i) => reference.arrived(i)),
    ...placed('in-key', holdsKeys ? k : 0, (i) => reference.keyEntry('s', i)),
    ...placed('in-key', holdsKeys || result.op === 'encaps' ? k : 0, (i) =>
      reference.keyEntry('t', i),
    ),
  ]);
}

type SharedMaker = (parts: Parts, call: Call, outermost: readonly Call[]) => Step;

/** For the functions that both bodies of code call, and so must have. */
const SHARED_MAKERS: Readonly<Record<string, SharedMaker>> = {
  mlkem_derive_seeds: ({ hashes }, call) => hashes.seeds(call),
  mlkem_ntt: ({ elements }, call) => elements.transform(call),
  mlkem_inverse_ntt: ({ elements }, call) => elements.invert(call),
  mlkem_scale: ({ elements }, call) => elements.scale(call),
  mlkem_encode_key: ({ elements }, call) => elements.pack(call),
  mlkem_add_error: ({ elements }, call) => elements.addNoise(call),
  mlkem_add_message: ({ elements }, call) => elements.addMessage(call),
  mlkem_encode_u: ({ elements }, call) => elements.compress(call),
  mlkem_encode_v: ({ elements }, call) => elements.compress(call),
  mlkem_decode_u: ({ elements }, call) => elements.decompress(call),
  mlkem_subtract_from_v: ({ elements }, call) => elements.unmask(call),
  mlkem_encode_message: ({ run, reference }, call, outermost) =>
    messageStep(run, reference, callsOf(outermost, 'mlkem_subtract_from_v')[0], call),
  wipe_dead_stack: ({ run }, call) => wipeStep(run, call),
};

function tell(run: RecordedRun, code: MlKemCode): Story {
  const reference = new Reference(run);
  const [elements, hashes] = [new ElementSteps(run, reference), new Hashes(run, reference)];
  const parts = { run, reference, elements, hashes };
  const makers: Partial<StepMakers> = {
    ...recordOf(
      Object.keys(SHARED_MAKERS),
      (symbol) => (call: Call) => SHARED_MAKERS[symbol](parts, call, calls),
    ),
    ...code.makers(parts),
  };
  const calls = traceCalls(run, [...Object.keys(makers), ...code.symbols, ...SPONGE_SYMBOLS]);
  const steps = (code.gather?.(calls) ?? calls).flatMap(
    (call) => makers[call.symbol]?.(call) ?? [],
  );
  const chapters = mlKemChapters(run, steps);
  const again = chapters.find(({ title }) => title === AGAIN.title)?.start ?? Infinity;
  return {
    ...{ steps, chapters, product: 'product', describe: describeElement },
    notation: {
      ...{ times: '·', digits: COEFFICIENTS, limit: (Q + 1) / 2, noiseLimit: reference.pke.eta1 },
      element: 'Each tile is a polynomial: 256 numbers modulo q = 3,329, called its coefficients.',
      plot: 'Each tile plots the 256 coefficients of a polynomial, from −1,664 to 1,664. Secrets and noise are so small that they look flat, until the NTT spreads them out.',
      memory: code.memory,
    },
    equationsAt: (cycle) => equationsOf(parts, cycle >= again),
    given: givenOf(parts),
    expected: { outputs: reference.outputs, rejects: reference.rejects },
  };
}

export function mlKemTeller(code: MlKemCode): Teller {
  return {
    knows: ({ firmware }) => firmware.host.scheme.family === 'ml-kem',
    symbols: [...Object.keys(SHARED_MAKERS), ...SPONGE_SYMBOLS, ...code.symbols],
    probes: () => ['verdict'],
    tell: (run) => tell(run, code),
  };
}
