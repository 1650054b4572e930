/** A word product's 16 byte products and its carries, from the instructions that ran. */
import type { Probe } from '../../../../program/probes';
import { hexDigits } from '../../../../base/format';
import type { ByteLevel, ByteProduct, ByteSum, CarryChain } from './data';
import type { Executed } from './executed';
import { placesAtProbe } from './places';

function byteSum(instruction: Executed): ByteSum {
  const { cycle, mnemonic, d, r, before, after, carryBefore, carryAfter } = instruction;
  return {
    cycle,
    register: d,
    before: before[d],
    operand: before[r],
    carryIn: mnemonic === 'adc' || mnemonic === 'sbc' ? carryBefore : 0,
    after: after[d],
    carryOut: carryAfter,
  };
}

/** `instructions` run from a word-product probe to the next step. */
export function byteLevelOf(probe: Probe, instructions: readonly Executed[]): ByteLevel {
  const [aBase, bBase] = ['aWord', 'bWord'].map((name) => probe.fields.get(name)?.[0].base ?? 0);
  const rowOperand =
    instructions.find(({ mnemonic }) => mnemonic === 'mul')?.d === aBase ? 'a' : 'b';
  const [rowBase, columnBase] = rowOperand === 'a' ? [aBase, bBase] : [bBase, aBase];
  const accumulator = placesAtProbe(probe).flat();

  const products: ByteProduct[] = [];
  const chains: CarryChain[] = [];
  let waiting: number[] = [];
  let sums: ByteSum[] | undefined;
  for (const instruction of instructions) {
    const { cycle, mnemonic, d, r, before, after } = instruction;
    if (sums && (mnemonic === 'adc' || mnemonic === 'sbc')) {
      sums.push(byteSum(instruction));
      continue;
    }
    sums = undefined;
    if (mnemonic === 'mul') {
      waiting.push(products.length);
      products.push({
        cycle,
        row: d - rowBase,
        column: r - columnBase,
        rowByte: before[d],
        columnByte: before[r],
        product: after[0] + (after[1] << 8),
      });
    } else if ((mnemonic === 'add' || mnemonic === 'sub') && accumulator.includes(d)) {
      const leftOver = chains.at(-1)?.adds === 'top-bytes' ? 'correction' : 'top-bytes';
      sums = [byteSum(instruction)];
      chains.push({
        subtracts: mnemonic === 'sub',
        adds: waiting.length ? waiting : leftOver,
        sums,
      });
      waiting = [];
    }
  }
  return { rowOperand, products, chains };
}

/** What the instruction at `cycle` does, if it is one of the multiplications or additions. */
export function describeByteStep(
  { products, chains }: ByteLevel,
  cycle: number,
): string | undefined {
  const index = products.findIndex((product) => product.cycle === cycle);
  if (index >= 0) {
    const { rowByte, columnByte, product } = products[index];
    return `MUL makes byte product ${index + 1} of ${products.length}, 0x${hexDigits(rowByte, 2)} × 0x${hexDigits(columnByte, 2)} = 0x${hexDigits(product, 4)}`;
  }
  for (const { subtracts, sums } of chains) {
    const sum = sums.find((candidate) => candidate.cycle === cycle);
    if (!sum) continue;
    const [sign, carry] = subtracts ? ['−', 'borrow'] : ['+', 'carry'];
    const carried = sum.carryIn ? ` ${sign} the ${carry}` : '';
    return `r${sum.register} becomes 0x${hexDigits(sum.before, 2)} ${sign} 0x${hexDigits(sum.operand, 2)}${carried} = 0x${hexDigits(sum.after, 2)}, with ${sum.carryOut ? 'a' : 'no'} ${carry} out`;
  }
  return undefined;
}
