// The same flags as avr8js's by less work, for bursts. avr8js tests each flag in turn. The flags of
// cryptographic code are random, so a processor would guess half of those branches wrong.

/**
 * In each table, the low 8 bits of the index are a result, and bit 8 is what it carried out. A sum
 * or difference adds bits 4 and 7 of `a ^ b`, which reveal the carries into those two places.
 */
export const FLAG_TABLES = `
function flagTable(size, overflowAt, halfCarryAt = () => 0) {
  return new Uint8Array(new ArrayBuffer(size)).map((_, index) => {
    const C = (index >> 8) & 1, Z = index & 255 ? 0 : 1, N = (index >> 7) & 1;
    const V = overflowAt(index, C, N);
    return C | (Z << 1) | (N << 2) | (V << 3) | ((N ^ V) << 4) | (halfCarryAt(index) << 5);
  });
}
const SUM_FLAGS = flagTable(0x2000, (index, C, N) => C ^ N ^ (index >> 12), (index) => ((index >> 4) ^ (index >> 9)) & 1);
const SHIFT_FLAGS = flagTable(0x200, (_, C, N) => C ^ N);
const LOGIC_FLAGS = flagTable(0x100, () => 0);
`;

/** @type {(a: string, sign: string, b: string, carry?: string) => string} */
const sum = (a, sign, b, carry = '0') =>
  `SUM_FLAGS[((${a} ${sign} ${b} ${sign} ${carry}) & 0x1ff) | (((${a} ^ ${b}) & 0x90) << 5)]`;

/** A word's flags are its high byte's, but Z needs both bytes. @type {(before: string, carried: string) => string} */
const word = (before, carried) =>
  `SUM_FLAGS[((R >> 8) & 0xff) | ((${carried}) >> 7 & 0x100) | (${before} >> 3 & 0x1000)] & (LOGIC_FLAGS[R & 0xff] | 0x1d) & 0x1f`;

const SREG = 'cpu.data[95]';
const CARRY = `(${SREG} & 1)`;
/** With a borrow, Z stays set only if it was. */
const KEEPING_Z = ` & (${SREG} | 0xfd)`;

/**
 * By instruction: the bits of SREG that it keeps, and the rest in the names of avr8js's body.
 * @type {Record<string, [number, string]>}
 */
const FLAGS = {
  ADD: [0xc0, sum('d', '+', 'r')],
  ADC: [0xc0, sum('d', '+', 'r', CARRY)],
  SUB: [0xc0, sum('val1', '-', 'val2')],
  SUBI: [0xc0, sum('val1', '-', 'val2')],
  CP: [0xc0, sum('val1', '-', 'val2')],
  CPI: [0xc0, sum('arg1', '-', 'arg2')],
  NEG: [0xc0, sum('0', '-', 'value')],
  SBC: [0xc0, sum('val1', '-', 'val2', CARRY) + KEEPING_Z],
  SBCI: [0xc0, sum('val1', '-', 'val2', CARRY) + KEEPING_Z],
  CPC: [0xc0, sum('arg1', '-', 'arg2', CARRY) + KEEPING_Z],
  INC: [0xe1, `${sum('d', '+', '1')} & 0x1e`],
  DEC: [0xe1, `${sum('value', '-', '1')} & 0x1e`],
  ADIW: [0xe0, word('value', 'value & ~R')],
  SBIW: [0xe0, word('a', '~a & R')],
  AND: [0xe1, 'LOGIC_FLAGS[R]'],
  ANDI: [0xe1, 'LOGIC_FLAGS[R]'],
  OR: [0xe1, 'LOGIC_FLAGS[R]'],
  SBR: [0xe1, 'LOGIC_FLAGS[R]'],
  EOR: [0xe1, 'LOGIC_FLAGS[R]'],
  COM: [0xe0, 'LOGIC_FLAGS[R] | 1'],
  ASR: [0xe0, 'SHIFT_FLAGS[R | ((value & 1) << 8)]'],
  LSR: [0xe0, 'SHIFT_FLAGS[R | ((value & 1) << 8)]'],
  ROR: [0xe0, 'SHIFT_FLAGS[r | ((d & 1) << 8)]'],
};

/** @type {(name: string, body: string) => string} */
export function withQuickFlags(name, body) {
  if (name in FLAGS) {
    const [kept, written] = FLAGS[name];
    const result = body.replace(/^ +(?:let )?sreg .*\n/gm, '').replace('(sreg & 1)', CARRY);
    return result.replace(`${SREG} = sreg`, `${SREG} = (${SREG} & ${kept}) | (${written})`);
  }
  // A signed product may be −0, which is not a quick integer.
  return body
    .replace(/(?:0xffff & )?\bR \? 0 : 2/, '(((R & 0xffff) - 1) >> 30) & 2')
    .replace('0x8000 & R ? 1 : 0', '(R >> 15) & 1')
    .replace(/const R = (.*getInt8.*) \* (.*);/, 'const R = Math.imul($1, $2);');
}
