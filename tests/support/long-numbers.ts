/** Numbers aimed at the carries of Karatsuba and Toom-Cook, which random ones almost never reach. */
import fc from 'fast-check';

export const ones = (bytes: number): bigint => (1n << BigInt(8 * bytes)) - 1n;

/** Limbs that are empty, full or nearly so, and that often equal or nearly equal each other. */
function limbed(limbBytes: number, limbs: number): fc.Arbitrary<bigint> {
  const full = ones(limbBytes);
  const any = fc.noBias(fc.bigInt(0n, full));
  return any.chain((common) =>
    fc
      .array(
        fc.oneof(
          fc.constantFrom(0n, 0n, 1n, full, full, full - 1n, full >> 1n, (full >> 1n) + 1n),
          fc.constantFrom(common, common ^ 1n),
          any,
        ),
        { minLength: limbs, maxLength: limbs },
      )
      .map((parts) => parts.reduce((sum, part) => (sum << BigInt(8 * limbBytes)) | part, 0n)),
  );
}

/** Numbers of `bytes`, limbed at each of the lengths given. */
export function longNumbers(bytes: number, limbLengths: readonly number[]): fc.Arbitrary<bigint> {
  return fc
    .oneof(...limbLengths.map((length) => limbed(length, Math.ceil(bytes / length))))
    .map((value) => value & ones(bytes));
}
