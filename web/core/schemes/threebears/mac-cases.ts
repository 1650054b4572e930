/** The operands on which a MAC is compared with the host build. */
import { fromLittleEndian } from '../../base/bytes';
import { bytesFromSeed } from '../../run/kem/seed';
import { ELEMENT_BYTES, LAMBDA, N, reduce, star, toAligned } from './model/field';
import { times, type Case } from '../../run/kem/kernel';
import { elementFromSeed } from './seed';

const ONES = LAMBDA - 1n;
const ALL_ONES = LAMBDA * LAMBDA - 1n;
const EDGE_OPERANDS = Object.entries({
  'λ − 1': ONES,
  'λ² − λ': ONES * LAMBDA,
  'λ² − 1': ALL_ONES,
  'N − 1': N - 1n,
});
const EDGE_RESULTS = Object.entries({
  '0': 0n,
  '1': 1n,
  'λ − 1': ONES,
  λ: LAMBDA,
  'N − 1': N - 1n,
});
const EDGE_WORDS = [
  0n,
  1n,
  0x7fffffffn,
  0x80000000n,
  0xfffffffen,
  ...Array<bigint>(3).fill(0xffffffffn),
];
const HALF_WORDS = 49;

function mac(name: string, r: bigint, a: bigint, b: bigint): Case {
  return { name, inputs: { r: toAligned(r), a: toAligned(a), b: toAligned(b) } };
}

/** Chooses r so that the sum lands on an edge, where the last carries run furthest. */
function aimedMac(name: string, turn: number, a: bigint, b: bigint): Case {
  const [resultName, result] = EDGE_RESULTS[turn % EDGE_RESULTS.length];
  const r = reduce(result - star(a, b)) + (turn % 2 ? N : 0n);
  return mac(`${name}, and the answer is ${resultName}`, r, a, b);
}

/** Words at the edges of their range make carry chains that random ones almost never do. */
function chainHalf(seed: string, label: string): bigint {
  const choices = [...bytesFromSeed(seed, label, HALF_WORDS)];
  return choices.reduce((sum, n) => (sum << 32n) | EDGE_WORDS[n % EDGE_WORDS.length], 0n) & ONES;
}

/** Here a and b are below 2^3120. */
export function macCases(seed: string): Case[] {
  const random = (label: string): bigint =>
    fromLittleEndian(bytesFromSeed(seed, label, ELEMENT_BYTES));
  const chain = (label: string): bigint =>
    chainHalf(seed, `${label}-low`) + chainHalf(seed, `${label}-high`) * LAMBDA;
  return [
    mac('r, a and b are 0', 0n, 0n, 0n),
    mac('r = 1, and a and b are 0', 1n, 0n, 0n),
    mac('r = 0, a = 1 and b = λ', 0n, 1n, LAMBDA),
    mac('r = 0, a = 1 and b = 1', 0n, 1n, 1n),
    mac('r = 0, a = λ and b = λ', 0n, LAMBDA, LAMBDA),
    ...times(4, (i) =>
      mac(
        `the operands are random (draw ${i + 1})`,
        elementFromSeed(seed, `r${i}`) + (i % 2 ? N : 0n),
        random(`a${i}`),
        random(`b${i}`),
      ),
    ),
    mac('r = 2N − 1, and a and b are 0', 2n * N - 1n, 0n, 0n),
    mac('r = 2N − 1, and a and b are λ² − 1', 2n * N - 1n, ALL_ONES, ALL_ONES),
    ...EDGE_OPERANDS.flatMap(([aName, a], i) =>
      EDGE_OPERANDS.map(([bName, b], j) => aimedMac(`a = ${aName}, b = ${bName}`, 4 * i + j, a, b)),
    ),
    ...times(10, (i) =>
      aimedMac(`the words make carry chains (draw ${i + 1})`, i, chain(`a${i}`), chain(`b${i}`)),
    ),
    // Equal halves make the differences in Karatsuba's method vanish.
    ...times(3, (i) => {
      const [a, b] = ['a', 'b'].map((name) => chainHalf(seed, `${name}${i}`) * (LAMBDA + 1n));
      return aimedMac(`each operand's halves are equal (draw ${i + 1})`, i, a, b);
    }),
  ];
}

/** The paper's kernels take a and b anywhere in [0, 2N). Others need not. */
export function wideMacCases(seed: string): Case[] {
  const top = 2n * N - 1n;
  const wide = (label: string): bigint => N + elementFromSeed(seed, label);
  return [
    mac('r, a and b are 2N − 1', top, top, top),
    mac('a = 2N − 1 and b = 1', 0n, top, 1n),
    mac('a = 1 and b = 2N − 1', 0n, 1n, top),
    mac('the operands are random in [N, 2N)', wide('r'), wide('a'), wide('b')),
  ];
}
