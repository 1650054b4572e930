/** Follows threebears/kem.c, the paper's design, with any MAC and any Keccak. */
import { byteArgument } from '../../../protocol/calls';
import { offsetIn } from '../../../protocol/story';
import { ALIGNED, REDUCED_ALIGNED } from './forms';
import { spongeUse } from './hashes';
import { bearsTeller, BIT_BY_BIT_PROBES, bitByBitMakers } from './story';

export const PAPER_TELLER = bearsTeller({
  symbols: [
    ...['sample_matrix_entry', 'sample_noise', 'bears_mac', 'bears_hash'],
    ...['element_decode', 'element_reduce', 'element_encode', 'rounding_hide', 'rounding_recover'],
  ],
  probes: BIT_BY_BIT_PROBES,
  product: 'MAC',
  memory:
    'Room on the stack for one 3120-bit number each. ME has few, and samples a secret again when it needs it. HS has more, and keeps it.',
  makers: ({ run, reference, elements, hashes, word, calls }) => {
    const { ledger } = elements;
    return {
      sample_matrix_entry: (call) => {
        const entry = reference.matrixEntry(byteArgument(call, 2), byteArgument(call, 3));
        return elements.sample(spongeUse(run, call, entry.name), [call.args[0], ALIGNED], entry);
      },
      sample_noise: (call) => {
        const noise = reference.noiseOfCall(call);
        return elements.sample(spongeUse(run, call, noise.name), [call.args[0], ALIGNED], noise);
      },
      element_decode: (call) => {
        const [to, from] = call.args;
        const element = reference.receivedAt(offsetIn(run, reference.arrived, from) ?? 0);
        const purpose = 'in the aligned form that the MAC needs';
        return elements.copy(call, [to, ALIGNED], element, purpose);
      },
      bears_mac: (call) => {
        const [sum, a, b] = call.args;
        return elements.multiply(call, [sum, ALIGNED], ledger.use(a, call), ledger.use(b, call));
      },
      element_add: (call) =>
        elements.add(call, [call.args[0], ALIGNED], ledger.use(call.args[1], call)),
      element_reduce: (call) =>
        elements.reduce(call, call.args[0], [call.args[0], REDUCED_ALIGNED]),
      element_encode: (call) => elements.store(call, call.args[1], call.args[0]),
      element_difference: (call) => elements.compare(call, call.args[0], call.result !== 0),
      bears_hash: (call) => hashes.whole(call),
      ...bitByBitMakers(word, calls),
    };
  },
});
