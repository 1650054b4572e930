/** Follows threebears/tiny/kem.c, where a step opens a stream with one call and drains it with another. */
import { byteArgument, callsOf, joined, type Call } from '../../../protocol/calls';
import { indicesOf, letterOf } from '../../../protocol/names';
import { summedMarks } from '../../../protocol/sponge';
import type { SpongeUse } from '../../../protocol/sponge-use';
import type { Effects } from '../../../protocol/story';
import { placeOf, type Buffer, type Element, type Streamed } from './element-steps';
import { ENCODED, PACKED, sumWithTopAt } from './forms';
import { spongeUse } from './hashes';
import { bearsTeller, BIT_BY_BIT_PROBES, bitByBitMakers } from './story';

/** Of `row.packed` in stream.h's `workspace`, and of `top` in sum.h's `tiny_sum`. */
const PACKED_OFFSET = 17;
const TOP_OFFSET = 2;

export const TINY_TELLER = bearsTeller({
  symbols: [
    ...['stream_matrix_entry', 'stream_key_noise', 'stream_capsule_noise', 'stream_begin_hash'],
    ...['stream_pack', 'take_from_block', 'tiny_clear', 'tiny_add_noise', 'tiny_mac'],
    ...['tiny_reduce', 'sponge_squeeze', 'rounding_hide', 'rounding_recover'],
  ],
  probes: BIT_BY_BIT_PROBES,
  product: 'product',
  memory:
    'Tiny holds one secret, at three digits to a byte. Its sums grow in their places in the key or capsule, and the matrix and the noise are used as they leave the sponge.',
  reusesMask: true,
  isTiny: true,
  makers: ({ run, reference, elements, hashes, word, calls }) => {
    const { ledger } = elements;
    let opened: { call: Call; element: Element } | undefined;
    const open = (call: Call, element: Element): undefined => void (opened = { call, element });
    const drain = (call: Call): (Streamed & { sponge: SpongeUse }) | undefined => {
      if (!opened) return undefined;
      const { call: opening, element } = opened;
      opened = undefined;
      const takes = callsOf(call.inner, 'take_from_block').map((take) => ({
        cycle: take.end,
        bytes: byteArgument(take, 1) - take.result,
      }));
      const whole = joined([opening, call]);
      return { ...element, sponge: spongeUse(run, whole, element.name, () => summedMarks(takes)) };
    };
    const sumOf = ({ start, args: [record] }: Call): Buffer => {
      const data = run.history.dataAt(start);
      return [data[record] | (data[record + 1] << 8), sumWithTopAt(record + TOP_OFFSET)];
    };
    const outputOf = (call: Call, address: number): Effects['output'] => {
      const { name } = ledger.peek(address);
      if (letterOf(name).startsWith('C')) return undefined;
      if (letterOf(name) !== 'B′') return placeOf(name);
      const made = ENCODED.read(run.history.dataAt(call.end), address);
      return made === reference.received(indicesOf(name)[0]).expected ? 'same' : 'differs';
    };
    return {
      stream_matrix_entry: (call) =>
        open(call, reference.matrixEntry(byteArgument(call, 1), byteArgument(call, 2))),
      stream_key_noise: (call) => open(call, reference.noise(true, byteArgument(call, 2))),
      stream_capsule_noise: (call) => open(call, reference.noise(false, byteArgument(call, 2))),
      stream_pack: (call) => {
        const noise = drain(call);
        return (
          noise && elements.sample(noise.sponge, [call.args[0] + PACKED_OFFSET, PACKED], noise)
        );
      },
      tiny_clear: ({ args }) => void ledger.forget(args[1]),
      tiny_add_noise: (call) => {
        const noise = drain(call);
        return noise && elements.add(noise.sponge, sumOf(call), noise);
      },
      tiny_mac: (call) => {
        const packed = ledger.use(call.args[1] + PACKED_OFFSET, call);
        const first: Streamed = drain(call) ?? reference.received(indicesOf(packed.name)[0]);
        return elements.multiply(first.sponge ?? call, sumOf(call), first, packed);
      },
      tiny_reduce: (call) => {
        const [address] = sumOf(call);
        return elements.reduce(call, address, [address, ENCODED], outputOf(call, address));
      },
      stream_begin_hash: (call) => {
        const rest = calls().slice(calls().indexOf(call));
        const last = rest.findIndex(({ symbol }) => symbol === 'sponge_squeeze');
        const whole = joined(rest.slice(0, last + 1));
        return hashes.step(whole, byteArgument(call, 1), whole.args[1], whole.args[2]);
      },
      ...bitByBitMakers(word, calls),
    };
  },
});
