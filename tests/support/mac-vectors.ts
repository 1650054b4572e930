/** The MAC's vectors. Those at the edges are regenerated, and only the file has the random ones. */
import { LAMBDA, N } from '../../web/core/schemes/threebears/model/field';
import { macCase, type MacCase } from './mac-cases';
import { readVectors, type Hex } from './shared-vectors';

const LARGEST = 2n * N - 1n;
const OPERANDS = Object.entries({
  zero: 0n,
  one: 1n,
  'λ − 1': LAMBDA - 1n,
  '(λ − 1)λ': (LAMBDA - 1n) * LAMBDA,
  'N − 1': N - 1n,
  'λ² − 1': LAMBDA * LAMBDA - 1n,
  '2N − 1': LARGEST,
});

export const EDGE_VECTORS: readonly MacCase[] = [
  ...OPERANDS.flatMap(([aName, a]) =>
    OPERANDS.map(([bName, b]) =>
      macCase(`r is N − 1, a is ${aName} and b is ${bName}`, N - 1n, a, b),
    ),
  ),
  ...OPERANDS.map(([name, a]) => macCase(`r is 0, and a and b are ${name}`, 0n, a, a)),
  macCase('r, a and b are 2N − 1', LARGEST, LARGEST, LARGEST),
];

/** SHA-256 of the file's results for `EDGE_VECTORS`, in decimal and with commas between. */
export const EDGE_VECTORS_DIGEST =
  '1977f109006b2ce99aad8f5e95e54ec0827eb42c466da05f6467e08664dfc121';

const FILE = readVectors<Hex<'what' | 'r' | 'a' | 'b' | 'resultModN'>[]>('mac.json') ?? [];

export const MAC_VECTORS: readonly MacCase[] = [
  ...EDGE_VECTORS,
  ...FILE.filter(({ what }) => what === 'random').map((vector) => ({
    what: vector.what,
    r: BigInt(`0x${vector.r}`),
    a: BigInt(`0x${vector.a}`),
    b: BigInt(`0x${vector.b}`),
    resultModN: BigInt(`0x${vector.resultModN}`),
  })),
];
