import { expect, it } from 'vitest';
import { FLAG, SREG } from '../../web/core/program/chips';
import { decode, type Encoding } from '../../web/core/program/opcodes';
import { assemble } from '../support/assemble';
import { randomBelow, randomState, step, trySoundness } from '../support/taint-trials';

const opcodes = new Map<Encoding, number[]>();
for (let opcode = 0; opcode <= 0xffff; opcode++) {
  const encoding = decode(opcode);
  if (encoding) (opcodes.get(encoding) ?? opcodes.set(encoding, []).get(encoding))?.push(opcode);
}
/** These stop the machine, and touch no data. */
const STOPPING = ['sleep', 'break', 'spm'];

it('never calls public what a secret can change, in any form of instruction', () => {
  for (const [{ mnemonic, pattern }, choices] of opcodes) {
    if (STOPPING.includes(mnemonic)) continue;
    // A JMP or CALL with high address bits leaves the flash.
    const usable = pattern.includes('010kkkkk') ? choices.slice(0, 2) : choices;
    let compared = 0;
    for (let i = 0; i < 16; i++) compared += trySoundness(usable[randomBelow(usable.length)], 4);
    expect(compared, mnemonic).toBeGreaterThan(20);
  }
});

it.each([
  ...['add', 'adc', 'sub', 'sbc', 'and', 'or', 'eor'].map((name) => `${name} r16, r17`),
  ...['add', 'adc', 'sub', 'sbc', 'and', 'eor'].map((name) => `${name} r16, r16`),
  ...['com', 'neg', 'inc', 'dec', 'swap', 'lsr', 'asr', 'ror'].map((name) => `${name} r16`),
  ...['subi', 'sbci', 'andi', 'ori'].map((name) => `${name} r16, 0x3c`),
])('calls secret only what a secret can change, in the result and carry of %s', (source) => {
  const [opcode] = assemble(source).words;
  for (let i = 0; i < 25; i++) {
    const { data, taint } = randomState(opcode);
    const bits = [
      [16, 1 << randomBelow(8)],
      [16, 1 << randomBelow(8)],
      [17, 1 << randomBelow(8)],
      [SREG, FLAG.C],
    ];
    taint.fill(0);
    for (const [at, bit] of bits) taint[at] |= bit;
    const steps = Array.from({ length: 16 }, (_, n) => {
      const varied = data.slice();
      bits.forEach(([at, bit], j) => (varied[at] ^= (n >> j) & 1 ? bit : 0));
      return step(opcode, varied, taint)!;
    });
    const changes = (at: number) =>
      steps.reduce((mask, { data }) => mask | (data[at] ^ steps[0].data[at]), 0);
    expect(steps[0].taint[16]).toBe(changes(16));
    expect(steps[0].taint[SREG] & FLAG.C).toBe(changes(SREG) & FLAG.C);
  }
});
