/** Exercises for lessons 1 to 5. */
import { foldsOf } from '../schemes/threebears/model/folding';
import {
  TOY_HALF,
  TOY_MODULUS,
  toyExchange,
  toyResidue,
  type NoisySum,
} from '../schemes/threebears/model/toy-exchange';
import { sum } from '../base/numbers';
import { term, text, type Dice, type Exercise } from './exercise';

function workedSum({ row, secret, noise, sum, value }: NoisySum): string {
  const products = row.map((entry, i) => `${entry} × ${term(secret[i])}`);
  const terms = [...products, ...(noise === 0 ? [] : [term(noise)])].join(' + ');
  return text`${terms} = ${sum}, which is ${value} modulo ${TOY_MODULUS}.`;
}

export function toyKey(dice: Dice): Exercise {
  const toy = toyExchange(dice.freshSeed());
  const { matrix, aliceSecret, publicKey, reply, aliceShare, masked, unmasked, decoded } = toy;
  const pair = ([first, second]: readonly number[]): string => text`(${first}, ${second})`;
  const [from, to] = [Math.ceil(TOY_MODULUS / 4), Math.floor((3 * TOY_MODULUS) / 4)];
  return {
    lesson: 1,
    title: 'Be Alice',
    given: [
      text`Work modulo ${TOY_MODULUS}. The public matrix M has the rows ${pair(matrix[0])} and ${pair(matrix[1])}. Your secret is a = ${pair(aliceSecret)}, and your noise is e = ${pair(publicKey.map(({ noise }) => noise))}.`,
    ],
    parts: [
      {
        question: 'Find your public key, A = M·a + e.',
        working: publicKey.map(workedSum),
        answer: pair(publicKey.map(({ value }) => value)),
      },
      {
        question: text`Bob sends B = ${pair(reply.map(({ value }) => value))} and c = ${masked}. Find c − B·a. From ${from} to ${to} means that his bit is 1, and anything else 0. Which is it?`,
        working: [
          `B·a = ${workedSum(aliceShare)}`,
          text`${masked} − ${aliceShare.value} is ${unmasked} modulo ${TOY_MODULUS}. Without noise it would be ${decoded * TOY_HALF}.`,
        ],
        answer: text`${unmasked}, so the bit is ${decoded}`,
      },
    ],
  };
}

export function folding(dice: Dice): Exercise {
  const lambda = 100n;
  const modulus = lambda ** 2n - lambda - 1n;
  const value = BigInt(dice.between(10_000_000, 97_000_000));
  const folds = foldsOf(lambda, value);
  const last = folds[folds.length - 1].sum;
  return {
    lesson: 2,
    title: 'Reduce without dividing',
    given: [
      text`Let N = ${modulus}, which is ${lambda}² − ${lambda} − 1. Modulo N, each ${lambda ** 2n} can be swapped for ${lambda} + 1.`,
    ],
    parts: [
      {
        question: text`Fold ${value} until it is below ${lambda ** 2n}. What is it modulo N?`,
        working: [
          ...folds.map(
            ({ top, rest, sum }) =>
              text`${top} × ${lambda ** 2n} + ${rest} becomes ${top * lambda} + ${top} + ${rest} = ${sum}.`,
          ),
          ...(last < modulus ? [] : [text`That is not yet below N, so take N off once.`]),
        ],
        answer: text`${last < modulus ? last : last - modulus}`,
      },
    ],
  };
}

export function columns(dice: Dice): Exercise {
  const length = 3;
  const [a, b] = [0, 1].map(() => Array.from({ length }, () => dice.between(2, 9)));
  const valueOf = (digits: readonly number[]): number => sum(digits.map((d, i) => d * 10 ** i));
  const pairs = Array.from({ length: 2 * length - 1 }, (_, column) =>
    a.flatMap((digit, i) => (column - i in b ? [[digit, b[column - i]]] : [])),
  );
  const sums = pairs.map((column) => sum(column.map(([x, y]) => x * y)));
  let carry = 0;
  const carried = sums.map((column) => {
    const [before, total] = [carry, column + carry];
    carry = Math.floor(total / 10);
    return text`${column} + ${before} = ${total}: store ${total % 10}, carry ${carry}.`;
  });
  return {
    lesson: 3,
    title: 'Multiply by columns',
    given: [
      text`Multiply ${valueOf(a)} by ${valueOf(b)} by product scanning, with one decimal digit as a word. A column holds all the digit products that have the same place value.`,
    ],
    parts: [
      {
        question: 'Add up each of the five columns, units first, with no carries yet.',
        working: pairs.map(
          (column, i) => text`${column.map((pair) => pair.join(' × ')).join(' + ')} = ${sums[i]}`,
        ),
        answer: sums.join(', '),
      },
      {
        question: 'Now pass the carries up, storing each digit once. What is the product?',
        working: carried,
        answer: text`${valueOf(sums)}`,
      },
    ],
  };
}

export function threeSums(dice: Dice): Exercise {
  const [aL, aH, bL, bH] = [9, 7, 9, 7].map((most) => dice.between(2, most));
  const [low, high, both] = [aL * bL, aH * bH, (aL + aH) * (bL + bH)];
  const [rL, rH] = [both - 2 * low - high, low + high];
  const [a, b, r] = [aL + 10 * aH, bL + 10 * bH, toyResidue(rL + 10 * rH)];
  return {
    lesson: 4,
    title: 'Three products, not four',
    given: [
      text`Let λ = 10 and N = ${TOY_MODULUS}. Take a = ${a} and b = ${b}. Their low halves aL and bL are the units, and their high halves aH and bH the tens.`,
    ],
    parts: [
      {
        question: 'Find P = aL × bL, Q = aH × bH and S = (aL + aH) × (bL + bH).',
        working: [text`P = ${aL} × ${bL}, Q = ${aH} × ${bH} and S = ${aL + aH} × ${bL + bH}.`],
        answer: text`P = ${low}, Q = ${high}, S = ${both}`,
      },
      {
        question:
          'The MAC’s product is r = (S − 2P − Q) + (P + Q) × λ, modulo N. Find r. Check that r × λ and a × b are the same modulo N.',
        working: [
          text`${rL} + ${rH} × 10 = ${rL + 10 * rH}, which is ${r} modulo N.`,
          text`Check: ${10 * r} and ${a * b} are both ${toyResidue(10 * r)} modulo N.`,
        ],
        answer: text`r = ${r}`,
      },
    ],
  };
}

export function karatsuba(dice: Dice): Exercise {
  const halves = (): number[] => {
    const low = dice.between(21, 39);
    return [low, low + dice.pick([-1, 1]) * dice.between(2, 9)];
  };
  const [[aL, aH], [bL, bH]] = [halves(), halves()];
  const [low, high, middle] = [aL * bL, aH * bH, (aL - aH) * (bL - bH)];
  const cross = low + high - middle;
  return {
    lesson: 5,
    title: 'One level of Karatsuba',
    given: [
      text`Multiply a = ${100 * aH + aL} by b = ${100 * bH + bL}. Cut each into a high half and a low half of two digits.`,
    ],
    parts: [
      {
        question: 'Find ℓ = aL × bL, h = aH × bH and d = (aL − aH) × (bL − bH).',
        working: [
          text`ℓ = ${aL} × ${bL}, h = ${aH} × ${bH} and d = ${aL - aH} × ${term(bL - bH)}.`,
        ],
        answer: text`ℓ = ${low}, h = ${high}, d = ${middle}`,
      },
      {
        question: 'The cross term is ℓ + h − d. Use it to find a × b, with no further product.',
        working: [
          text`The cross term is ${low} + ${high} − ${term(middle)} = ${cross}.`,
          text`a × b = ${high} × 10,000 + ${cross} × 100 + ${low}.`,
        ],
        answer: text`${10_000 * high + 100 * cross + low}`,
      },
    ],
  };
}
