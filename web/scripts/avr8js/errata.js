// Where the instructions of avr8js 0.21.1 depart from the AVR instruction set manual, as changes to
// their source. A jump back past address 0 wraps because the program counter is masked after each
// instruction, and web/core/avr/errata.ts corrects the timing of interrupts.

/** @type {{ instructions: string[], wrong: string, right: string }[]} */
export const ERRATA = [
  // H is the carry out of bit 3, not of bit 0.
  {
    instructions: ['ADD', 'ADC', 'SUB', 'SUBI', 'SBC', 'SBCI', 'CP', 'CPC', 'CPI', 'NEG'],
    wrong: 'sreg |= 1 & (',
    right: 'sreg |= 8 & (',
  },
  // 0 − 255 − 1 is zero in eight bits, so it keeps Z.
  { instructions: ['SBC', 'SBCI'], wrong: '!R &&', right: '!(R & 255) &&' },
  { instructions: ['CPC'], wrong: '!r &&', right: '!(r & 255) &&' },
  // Negating 0x80 overflows.
  { instructions: ['NEG'], wrong: '128 === R', right: '128 === value' },
  // SBIW leaves H alone.
  { instructions: ['SBIW'], wrong: '& 0xc0;', right: '& 0xe0;' },
  { instructions: ['SBIW'], wrong: 'sreg |= 1 & (', right: '// (' },
  // Z is set when the result is zero.
  { instructions: ['FMULSU'], wrong: '? 2 : 0', right: '? 0 : 2' },
  // CBI takes two cycles.
  { instructions: ['CBI'], wrong: ', mask);', right: ', mask); cpu.cycles++;' },
  // An address whose low 16 bits are zero keeps its top byte.
  { instructions: ['RET', 'RETI'], wrong: 'cpu.pc |=', right: 'cpu.pc +=' },
];
