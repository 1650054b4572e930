/** Algorithm 2 of the AVR paper, the high-speed MAC, in BigInt. */
import {
  differenceOf,
  halvesOf,
  karatsubaNode,
  signedMiddle,
  type KaratsubaNode,
  type Role,
} from './algorithm2-tree';
import { floorDivide, floorMod, type MacOperands, type Shape } from './shape';

export const VARIABLE_NAMES = ['RL', 'RH', 'TL', 'TH', 'ZL', 'ZH', 'sa', 'sb'] as const;
export type VariableName = (typeof VARIABLE_NAMES)[number];
export type Variables = Readonly<Record<VariableName, bigint>>;

/** The line that makes each of the three products of halves. */
export const PRODUCT_LINES: Readonly<Record<Role, number>> = { middle: 6, high: 9, low: 15 };

export interface Algorithm2Run {
  /** The variables before each line. Lines 3 and 5, which note a sign, are part of 2 and 4. */
  readonly lines: readonly { readonly line: number; readonly before: Variables }[];
  /** The three nodes of level 1, in the order that they run: middle, high, low. */
  readonly products: readonly KaratsubaNode[];
  readonly result: bigint;
}

/** Takes the overflow of RH off as a multiple of N, then carries that of RL into RH. */
function reduced({ lambda }: Shape, { RL, RH }: Variables): Partial<Variables> {
  const overflow = RH / lambda;
  const low = halvesOf(RL + overflow, lambda);
  return { RL: low.low, RH: (RH % lambda) + overflow + low.high };
}

export function runAlgorithm2(shape: Shape, operands: MacOperands): Algorithm2Run {
  const { lambda, halfWords } = shape;
  const [r, a, b] = [operands.r, operands.a, operands.b].map((value) => halvesOf(value, lambda));
  const differences = [differenceOf(a), differenceOf(b)];
  const products: KaratsubaNode[] = [];
  const multiply =
    (role: Role) =>
    ({ TL, TH }: Variables): Partial<Variables> => {
      const node = karatsubaNode(shape, { level: 1, role, words: halfWords, a: TL, b: TH });
      products.push(node);
      const z = role === 'middle' ? signedMiddle(node.z, differences) : node.z;
      return { ZL: floorMod(z, lambda), ZH: floorDivide(z, lambda) };
    };
  const program: readonly (readonly [number, (before: Variables) => Partial<Variables>])[] = [
    [1, () => ({})],
    [2, () => ({ TL: differences[0].size, sa: BigInt(differences[0].negative) })],
    [4, () => ({ TH: differences[1].size, sb: BigInt(differences[1].negative) })],
    [PRODUCT_LINES.middle, multiply('middle')],
    [7, ({ RL, RH, ZL, ZH }) => ({ RL: RL + ZL, RH: RH + ZH })],
    [8, () => ({ TL: a.high, TH: b.high })],
    [PRODUCT_LINES.high, multiply('high')],
    [10, ({ RH, ZH }) => ({ RH: RH + ZH })],
    [11, ({ ZL, ZH }) => ({ TL: ZH + ZL })],
    [12, ({ RL, TL }) => ({ RL: RL + TL })],
    [13, ({ RH, TL }) => ({ RH: RH + TL })],
    [14, () => ({ TL: a.low, TH: b.low })],
    [PRODUCT_LINES.low, multiply('low')],
    [16, ({ RH, ZL }) => ({ RH: RH + ZL })],
    [17, ({ RL, ZH }) => ({ RL: RL + ZH })],
    [18, ({ RH, ZH }) => ({ RH: RH + ZH })],
    [19, (before) => reduced(shape, before)],
    [20, () => ({})],
  ];

  let now: Variables = { RL: r.low, RH: r.high, TL: 0n, TH: 0n, ZL: 0n, ZH: 0n, sa: 0n, sb: 0n };
  const lines = program.map(([line, execute]) => {
    const before = now;
    now = { ...before, ...execute(before) };
    return { line, before };
  });
  return { lines, products, result: now.RL + now.RH * lambda };
}
