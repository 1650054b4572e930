/** Follows threebears/fast/kem.c. */
import { keccakP } from '@noble/hashes/sha3.js';
import { sramAt } from '../../../../run/history/recording';
import { KECCAK_STATE_BYTES } from '../../../keccak/kernel';
import { byteArgument, callsOf, joined, type Call } from '../../../protocol/calls';
import type { Form } from '../../../protocol/ledger';
import { blockMarks } from '../../../protocol/sponge';
import { hashStep } from '../../../protocol/steps';
import { offsetIn, type Step } from '../../../protocol/story';
import { DIGITS, ELEMENT_BYTES } from '../../model/field';
import { Purpose } from '../../model/threebears';
import { byTable, TABLE_SYMBOLS } from './code-word';
import type { Element } from './element-steps';
import { BLOCK_SUM, ENCODED, WIDE, windowsOf } from './forms';
import { inputsOf, RATE_BYTES, spongeUse } from './hashes';
import { MESSAGE_BYTES } from './reference';
import { bearsTeller, type Parts } from './story';

const CHOICE =
  'Fast takes both secrets as far as their last permutation. The verdict then chooses the state that goes through it, without a branch, which saves one permutation.';

/** The rejection secret's sponge stops short, so the model finishes it to check it. */
function waitingHash({ run, reference }: Parts, call: Call): Step {
  const name = 'rejection secret';
  const use = spongeUse(run, call, name);
  const output = sramAt(run, call.end, use.address, KECCAK_STATE_BYTES);
  keccakP(new Uint32Array(output.buffer));
  return hashStep(use, {
    inputs: inputsOf(run, name),
    output: output.subarray(0, MESSAGE_BYTES),
    expected: reference.hash(name),
    note: CHOICE,
  });
}

function chosenHash({ run, reference }: Parts, call: Call): Step {
  const name = run.result.probed.verdict?.rejected ? 'rejection secret' : 'shared secret';
  return hashStep(spongeUse(run, call, 'secret that is returned'), {
    inputs: inputsOf(run, 'shared secret'),
    output: sramAt(run, call.end, call.args[1], MESSAGE_BYTES),
    expected: reference.hash(name),
    note: `${CHOICE} Here it is that of the ${name}.`,
  });
}

export const FAST_TELLER = bearsTeller({
  symbols: [
    ...['expand_matrix_entry', 'expand_noise_windows', 'expand_noise_element', 'wide_decode'],
    ...['add_noise_product', 'sum_clear', 'sum_add', 'sum_reduce'],
    ...['bears_hash', 'nibbles_hide', 'nibbles_recover'],
  ],
  inner: TABLE_SYMBOLS,
  probes: () => [],
  product: 'product',
  memory:
    'Fast keeps each secret as a byte for every two or three digits, and has room for one other number and one sum, which it reduces only once.',
  reusesMask: true,
  makers: (parts) => {
    const { run, reference, elements, hashes, word, calls } = parts;
    const { ledger } = elements;
    const sample = (call: Call, form: Form<bigint>, element: Element, bytes: number): Step => {
      const use = spongeUse(run, call, element.name, () =>
        blockMarks(run, call, RATE_BYTES, bytes),
      );
      return elements.sample(use, [call.args[0], form], element);
    };
    return {
      expand_matrix_entry: (call) => {
        const entry = reference.matrixEntry(byteArgument(call, 2), byteArgument(call, 3));
        return sample(call, WIDE, entry, ELEMENT_BYTES);
      },
      expand_noise_windows: (call) =>
        sample(call, windowsOf(reference.parameters), reference.noiseOfCall(call), DIGITS),
      expand_noise_element: (call) => sample(call, WIDE, reference.noiseOfCall(call), DIGITS),
      wide_decode: (call) => {
        const [to, from] = call.args;
        const offset = offsetIn(run, reference.arrived, from);
        return offset === undefined
          ? elements.copy(call, [to, WIDE], ledger.use(from, call), 'since C′ will start from it')
          : elements.copy(call, [to, WIDE], reference.receivedAt(offset), 'to multiply it');
      },
      sum_clear: ({ args }) => void ledger.forget(args[0]),
      sum_add: (call) =>
        elements.add(call, [call.args[0], BLOCK_SUM], ledger.use(call.args[1], call)),
      add_noise_product: (call) => {
        const [sum, a, b] = call.args;
        return elements.multiply(call, [sum, BLOCK_SUM], ledger.use(a, call), ledger.use(b, call));
      },
      sum_reduce: (call) => {
        const [to, sum] = call.args;
        const isSent = ['pk', 'ct'].some((name) => offsetIn(run, name, to) !== undefined);
        return isSent ? elements.store(call, sum, to) : elements.reduce(call, sum, [to, ENCODED]);
      },
      encoded_difference: (call) => elements.compare(call, call.args[0], call.result !== 0),
      bears_hash: (call) => hashes.whole(call),
      // Only the choice of the secret calls these two itself.
      bears_hash_start: (call) =>
        byteArgument(call, 1) === Purpose.Reject
          ? waitingHash(parts, call)
          : chosenHash(parts, joined([call, ...callsOf(calls(), 'sponge_squeeze')])),
      sponge_squeeze: () => undefined,
      melas_encode: (call) => word.code(call, byTable),
      melas_correct: (call) => word.code(call, byTable),
      nibbles_recover: (call) => word.read(call, ENCODED),
      nibbles_hide: (call) => word.hideAtOnce(call),
    };
  },
});
