/** Real exchanges on the host build, counted. */
import { bytesFromSeed } from '../../run/kem/seed';
import { DIGIT_RADIX } from '../../schemes/threebears/model/digits';
import { DIGITS } from '../../schemes/threebears/model/field';
import { digitOfBit, wordBitsOf } from '../../schemes/threebears/model/threebears';
import type { Sliced } from '../../run/sliced';
import { centred, indexOf } from './distribution';
import { EXCHANGE_COINS_BYTES, type LabHost } from './lab-host';
import type { LabParameters } from './parameters';

export interface Tally {
  exchanges: number;
  /** Exchanges whose secrets differ. */
  failures: number;
  /** Exchanges with a wrong bit, before any correction. */
  anyWrong: number;
  wrongBits: number;
  /** The sum of each exchange's wrong bits squared, which shows whether they come together. */
  wrongBitsSquared: number;
  /** How often each offset occurred in a digit that carries a bit, indexed modulo 1024. */
  readonly offsets: Float64Array;
  /** For each digit, the sum of its noise squared. */
  readonly noiseSquared: Float64Array;
}

/** How far Alice's digit is from the middle of the range that Bob's rounded one stands for. */
function offsetOf(bobDigit: number, aliceDigit: number, roundingBits: number): number {
  const unit = DIGIT_RADIX >> roundingBits;
  return centred(aliceDigit - (bobDigit - (bobDigit % unit) + unit / 2));
}

/** Each exchange has a fresh key and fresh coins, from the seed and its number. */
function exchangeCoins(seed: string, index: number): Uint8Array {
  return bytesFromSeed(seed, `noise-${index}`, EXCHANGE_COINS_BYTES);
}

export class Trial {
  readonly tally: Tally = {
    exchanges: 0,
    failures: 0,
    anyWrong: 0,
    wrongBits: 0,
    wrongBitsSquared: 0,
    offsets: new Float64Array(DIGIT_RADIX),
    noiseSquared: new Float64Array(DIGITS),
  };

  constructor(
    private readonly host: LabHost,
    private readonly parameters: LabParameters,
    private readonly seed: string,
  ) {}

  /** Goes on until `total` exchanges have been counted. */
  *runTo(total: number): Sliced<Tally, Tally> {
    const { host, parameters, seed, tally } = this;
    const wordBits = wordBitsOf(parameters);
    for (; tally.exchanges < total; tally.exchanges++) {
      if (tally.exchanges > 0) yield tally;
      const coins = exchangeCoins(seed, tally.exchanges);
      const { bobDigits, aliceDigits, wrongBits, secretsMatch } = host.exchange(parameters, coins);
      if (!secretsMatch) tally.failures++;
      if (wrongBits > 0) tally.anyWrong++;
      tally.wrongBits += wrongBits;
      tally.wrongBitsSquared += wrongBits ** 2;
      for (let digit = 0; digit < DIGITS; digit++) {
        tally.noiseSquared[digit] += centred(aliceDigits[digit] - bobDigits[digit]) ** 2;
      }
      for (let bit = 0; bit < wordBits; bit++) {
        const digit = digitOfBit(bit);
        const offset = offsetOf(bobDigits[digit], aliceDigits[digit], parameters.roundingBits);
        tally.offsets[indexOf(offset)]++;
      }
    }
    return tally;
  }
}
