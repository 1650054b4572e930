import { floorMod, fromAlignedWords, type Shape } from '../../model/shape';

export interface StarWorking {
  readonly halves: Readonly<Record<'aH' | 'aL' | 'bH' | 'bL', bigint>>;
  readonly low: bigint;
  readonly high: bigint;
  /** low + high·λ, before it is reduced. */
  readonly whole: bigint;
  readonly star: bigint;
}

/** Multiplying out a·b/λ leaves aL·bL/λ, and modulo N that is aL·bL·(λ − 1). */
export function starByHand(
  shape: Shape,
  aWords: readonly bigint[],
  bWords: readonly bigint[],
): StarWorking {
  const { lambda, modulus } = shape;
  const [a, b] = [aWords, bWords].map((words) => fromAlignedWords(shape, words));
  const [aH, aL, bH, bL] = [a / lambda, a % lambda, b / lambda, b % lambda];
  const [low, high] = [aL * bH + aH * bL - aL * bL, aL * bL + aH * bH];
  const whole = low + high * lambda;
  return { halves: { aH, aL, bH, bL }, low, high, whole, star: floorMod(whole, modulus) };
}
