import { LINE } from '../../../../core/schemes/threebears/model/algorithm1';
import type { Shape } from '../../../../core/schemes/threebears/model/shape';
import { isDecimal } from '../../../../core/schemes/threebears/views/triple-mac/notation';
import type { ListingLine } from '../../AlgorithmListing';
import { Maths } from './Maths';

/** Loop counters and loop ends have no step of their own. */
const WITHOUT_A_STEP = [2, 3, 5, 6, 7, 11, 13, 14, 15, 19, 36, 43];

/** Algorithm 1 with the shape's own numbers in place of l, ω and β. */
export function listingLines(shape: Shape, misprint: boolean): ListingLine[] {
  const l = shape.halfWords;
  const power = (bytes: number): string =>
    isDecimal(shape) ? `${10 ** bytes}` : `2^{${8 * bytes}}`;
  const [byte, word, belowTop] = [1, shape.bytesPerWord, shape.bytesPerWord - 1].map(power);
  const [lowTop, highTop] = [`R_{${l - 1}}`, `R_{${2 * l - 1}}`];
  const terms = [
    `A_{j+${l}}·B_{k}`,
    `(A_{j} + A_{j+${l}})·B_{k+${l}}`,
    `A_{j}·(B_{k} − B_{k+${l}})`,
  ];
  const lines: readonly (readonly [number, string])[] = [
    [0, 'Z0 ← 0, Z1 ← 0'],
    [0, `each half has ${l} words`],
    [0, `for i = 0 … ${l - 1}`],
    [1, 'Z2 ← 0'],
    [1, 'k ← i + 1'],
    [1, 'for j = 0 … i'],
    [2, 'k ← k − 1'],
    [2, `Z0 += ${terms[0]}`],
    [2, `Z1 += ${terms[1]}`],
    [2, `Z2 += ${terms[2]}`],
    [1, 'next j'],
    [1, 'Z0 −= 2·Z2'],
    [1, `k ← ${l}`],
    [1, `for j = i + 1 … ${l - 1}`],
    [2, 'k ← k − 1'],
    [2, `Z1 += ${byte}·${terms[0]}`],
    [2, `Z2 += ${byte}·${terms[1]}`],
    [2, `Z0 += ${byte}·${terms[2]}`],
    [1, 'next j'],
    [1, 'Z0 += Z2 + R_{i}'],
    [1, `Z1 += Z2 + R_{i+${l}}`],
    [1, `R_{i} ← Z0 mod ${word}`],
    [1, `Z0 ← Z0 / ${word}`],
    [1, `R_{i+${l}} ← Z1 mod ${word}`],
    [1, `Z1 ← Z1 / ${word}`],
    [0, 'next i'],
    [0, `Z0 ← ${byte}·Z0 + ${lowTop} / ${belowTop}`],
    [0, `Z1 ← ${byte}·Z1 + ${highTop} / ${belowTop}`],
    [0, `${lowTop} ← ${lowTop} mod ${belowTop}`],
    [0, `${highTop} ← ${highTop} mod ${belowTop}`],
    [0, 'Z0 += Z1'],
    [0, `for i = 0 … ${l - 1}`],
    [1, 'Z1 += R_{i}'],
    [1, `R_{i} ← Z1 mod ${word}`],
    [1, `Z1 ← Z1 / ${word}`],
    [0, 'next i'],
    [0, `Z0 + ${lowTop} / ${belowTop}`],
    [0, `${lowTop} ← ${lowTop} mod ${belowTop}`],
    [0, `for i = ${l} … ${2 * l - 1}`],
    [1, 'Z0 += R_{i}'],
    [1, `R_{i} ← Z0 mod ${word}`],
    [1, `Z0 ← Z0 / ${word}`],
    [0, 'next i'],
    [0, 'return R'],
  ];
  const line37 = (sum: string): ListingLine['text'] => (
    <>
      <Maths>{'Z0 ← '}</Maths>
      {misprint && <mark className="tm-misprint">{shape.byte}·</mark>}
      <Maths>{sum}</Maths>
      {misprint && <span className="bad"> misprint</span>}
    </>
  );
  return lines.map(([indent, text], index) => ({
    number: index + 1,
    indent,
    text: index + 1 === LINE.misprint ? line37(text) : <Maths>{text}</Maths>,
    breakable: !WITHOUT_A_STEP.includes(index + 1),
  }));
}
