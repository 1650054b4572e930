/** MicroKem's generator as docs/your-code/uno-sketches.md defines it, on @noble/hashes. */
import { shake256 } from '@noble/hashes/sha3.js';
import { equalBytes } from '../../web/core/base/bytes';

const hash = (tag: number, input: Iterable<number>, dkLen: number) =>
  shake256(Uint8Array.of(tag, ...input), { dkLen });

const slotOf = (state: Uint8Array) => Uint8Array.of(...state, ...hash(0, state, 8));

/** The region after a start, or a seeding, and the output that follows. Undefined if it refuses. */
export function modelStart(before: Uint8Array, seed?: Uint8Array) {
  const slots = [before.subarray(0, 40), before.subarray(40, 80)];
  const valid = slots.findIndex((slot) => equalBytes(slot, slotOf(slot.subarray(0, 32))));
  if (valid < 0 && !seed) return undefined;
  const state = valid < 0 ? new Uint8Array(32) : slots[valid].subarray(0, 32);
  const next = seed ? hash(2, [...state, ...seed], 64) : hash(1, state, 64);
  const region = new Uint8Array(80).fill(0xff);
  region.set(slotOf(next.subarray(0, 32)), valid === 0 ? 40 : 0);
  let key = next.subarray(32);
  return {
    region,
    key: () => key,
    draw(count: number): Uint8Array {
      const bytes: number[] = [];
      while (bytes.length < count) {
        const block = hash(3, key, 64);
        key = block.subarray(0, 32);
        bytes.push(...block.subarray(32));
      }
      return Uint8Array.from(bytes.slice(0, count));
    },
  };
}
