/** The Melas code by its definition. Decoding is a search, not the firmware's algebra. */

export const MESSAGE_BITS = 256;
export const WORD_BITS = 274;
export const WORD_BYTES = Math.ceil(WORD_BITS / 8);
const GENERATOR = 0x46231;

export function syndrome(word: bigint, bits: number): number {
  let state = 0;
  for (let i = 0; i < bits; i++) {
    state ^= Number((word >> BigInt(i)) & 1n);
    state = (state & 1 ? state ^ GENERATOR : state) >> 1;
  }
  return state;
}

export function melasEncode(message: bigint): bigint {
  return message | (BigInt(syndrome(message, MESSAGE_BITS)) << BigInt(MESSAGE_BITS));
}

/** The at most two bits whose flipping makes `word` a code word, if there are such. */
export function locateErrors(word: bigint): number[] | undefined {
  const target = syndrome(word, WORD_BITS);
  if (target === 0) return [];
  const singles = Array.from({ length: WORD_BITS }, (_, i) => syndrome(1n << BigInt(i), WORD_BITS));
  for (const [first, single] of singles.entries()) {
    if (single === target) return [first];
    const second = singles.indexOf(single ^ target, first + 1);
    if (second >= 0) return [first, second];
  }
  return undefined;
}
