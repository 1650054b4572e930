/** The steps of a recorded operation, each named and checked against the model. Made once a run. */
import { equalBytes, fromLittleEndian } from '../../../../base/bytes';
import { POINTER_REGISTERS } from '../../../../program/debug/effects';
import { oncePer } from '../../../../base/memo';
import type { RecordedRun } from '../../../../run/history/recording';
import { melasEncode, MESSAGE_BITS, WORD_BITS } from '../../model/melas';
import { MATRIX_SEED_BYTES, nibbleAt, Purpose } from '../../model/threebears';
import { countUp } from '../../../../base/numbers';
import { traceCalls, type Call } from './calls';
import { ElementSteps, type SpongeUse } from './element-steps';
import { Reference, type HashName } from './reference';
import type { CodeStep, HashStep, HideStep, Step, WipeStep } from './steps';

export interface Story {
  readonly steps: readonly Step[];
  readonly reference: Reference;
}

export const storyOf = oncePer((run: RecordedRun): Story => {
  const reference = new Reference(run);
  const elements = new ElementSteps(run, reference);
  const isWord = ({ pointees }: Call, bits: number, expected: bigint | undefined): boolean =>
    BigInt.asUintN(bits, fromLittleEndian(pointees[0])) === expected;
  const message = fromLittleEndian(reference.message);
  const onWord = ({ start, end, args }: Call): Omit<CodeStep, 'kind' | 'agrees'> => ({
    start,
    end,
    wordAddress: args[0],
  });

  const stepOf: Record<string, (call: Call) => Step | undefined> = {
    sample_matrix_entry: (call) => elements.matrixEntry(call, spongeUse(calls, call)),
    sample_noise: (call) => elements.noise(call, spongeUse(calls, call)),
    element_decode: (call) => elements.load(call),
    bears_mac: (call) => elements.mac(call),
    element_add: (call) => elements.add(call),
    element_reduce: (call) => elements.reduce(call),
    element_encode: (call) => elements.store(call),
    element_difference: (call) => elements.compare(call),
    bears_hash: (call) => hashStep(call, spongeUse(calls, call), reference),
    melas_encode: (call) => ({
      kind: 'encode',
      ...onWord(call),
      agrees: isWord(call, WORD_BITS, melasEncode(message)),
    }),
    rounding_recover: (call) => ({
      kind: 'read',
      ...onWord(call),
      maskAddress: call.args[1],
      nibblesAddress: call.args[2],
      agrees: isWord(call, reference.wordBits, reference.receivedWord),
    }),
    melas_correct: (call) => ({
      kind: 'correct',
      ...onWord(call),
      agrees: isWord(call, MESSAGE_BITS, message),
    }),
    rounding_hide: (call) => (call === hides[0] ? hideStep(run, hides, reference) : undefined),
    wipe_dead_stack: (call) => wipeStep(run, call),
    sponge_absorb: () => undefined,
    sponge_finish: () => undefined,
  };
  const calls = traceCalls(run, Object.keys(stepOf));
  const hides = calls.filter(({ symbol }) => symbol === 'rounding_hide');
  return { steps: calls.flatMap((call) => stepOf[call.symbol](call) ?? []), reference };
});

function spongeUse(calls: readonly Call[], outer: Call): SpongeUse {
  const [absorb, finish] = ['sponge_absorb', 'sponge_finish'].map(
    (name) => calls.find(({ symbol, start }) => symbol === name && start > outer.start) ?? outer,
  );
  // The state follows the one byte of `position`.
  return {
    spongeAddress: absorb.args[0] + 1,
    absorbStart: absorb.start,
    paddingStart: finish.start,
  };
}

function hashStep(call: Call, sponge: SpongeUse, reference: Reference): HashStep {
  const [, outputBytes, purpose, , firstBytes, , secondBytes] = call.args;
  const name = hashName(purpose & 0xff, outputBytes, secondBytes);
  const output = call.pointees[0].slice(0, outputBytes);
  return {
    kind: 'hash',
    name,
    start: call.start,
    end: call.end,
    ...sponge,
    inputBytes: [firstBytes, secondBytes].filter(Boolean),
    output,
    agrees: equalBytes(output, reference.hash(name)),
  };
}

function hashName(purpose: number, outputBytes: number, secondBytes: number): HashName {
  if (purpose === Purpose.Reject) return 'rejection secret';
  if (purpose === Purpose.Encaps) return secondBytes > 0 ? 'shared secret' : 'message';
  return outputBytes === MATRIX_SEED_BYTES ? 'matrix seed' : 'rejection key';
}

function hideStep(run: RecordedRun, hides: readonly Call[], reference: Reference): HideStep {
  const bytes = Uint8Array.from(hides, ({ result }) => result);
  const returns = hides.map(({ end }) => end);
  const { op, inputs } = run.result;
  const received = op === 'decaps' ? reference.nibblesIn(inputs.ct) : undefined;
  return {
    kind: 'hide',
    start: hides[0].start,
    // The comparison is over when the chip has its verdict.
    end: run.events.named('verdict').at(0)?.cycle ?? returns[returns.length - 1],
    wordAddress: hides[0].args[1],
    returns,
    bytes,
    differing:
      received &&
      countUp(reference.wordBits).filter((i) => nibbleAt(bytes, i) !== nibbleAt(received, i)),
    agrees: equalBytes(bytes, reference.nibblesIn(reference.capsule)),
  };
}

function wipeStep({ history }: RecordedRun, { start, end }: Call): WipeStep {
  history.seek(start);
  const { cpu } = history.machine;
  const length = cpu.dataView.getUint16(POINTER_REGISTERS.X, true);
  return { kind: 'wipe', start, end, topSp: cpu.SP, length, agrees: true };
}
