/** Each erratum is shown twice: the machine follows the manual, and bare avr8js does not. */
import { avrInstruction, CPU } from 'avr8js';
import { describe, expect, it } from 'vitest';
import { FLAG, SREG } from '../../web/core/program/chips';
import { Machine } from '../../web/core/avr/machine';
import type { Program } from '../../web/core/program/program';
import { programOf } from '../support/assemble';
import { raiseInterrupt, VECTOR_WORDS } from '../support/interrupts';

interface Simulator {
  readonly cpu: CPU;
  step(): unknown;
}

function bare(program: Program): Simulator {
  const cpu = new CPU(program.flash, program.chip.ramEnd - 0xff);
  return {
    cpu,
    step: () => {
      avrInstruction(cpu);
      cpu.tick();
    },
  };
}

function expectCorrected(program: Program, observe: (on: Simulator) => unknown, manual: unknown) {
  expect(observe(new Machine(program))).toEqual(manual);
  expect(observe(bare(program))).not.toEqual(manual);
}

function after(steps: number, on: Simulator): CPU {
  for (let i = 0; i < steps; i++) on.step();
  return on.cpu;
}

describe("arithmetic flags follow the manual's formulas", () => {
  const bit = (value: number, n: number): number => (value >> n) & 1;
  const flags = (h: number, v: number, n: number, z: boolean, c: number): number =>
    (h << 5) | ((n ^ v) << 4) | (v << 3) | (n << 2) | (Number(z) << 1) | c;

  function sum(d: number, r: number, carry: number): [number, number] {
    const R = (d + r + carry) & 0xff;
    const carries = (d & r) | (r & ~R) | (~R & d);
    const overflow = bit((d & r & ~R) | (~d & ~r & R), 7);
    return [R, flags(bit(carries, 3), overflow, bit(R, 7), R === 0, bit(carries, 7))];
  }

  function difference(d: number, r: number, carry = 0, zero = true): [number, number] {
    const R = (d - r - carry) & 0xff;
    const borrows = (~d & r) | (r & R) | (R & ~d);
    const overflow = bit((d & ~r & ~R) | (~d & r & R), 7);
    return [R, flags(bit(borrows, 3), overflow, bit(R, 7), R === 0 && zero, bit(borrows, 7))];
  }

  type Formula = (d: number, r: number, sreg: number) => [result: number, flags: number];
  const sub: Formula = (d, r) => difference(d, r);
  const sbc: Formula = (d, r, sreg) => difference(d, r, sreg & FLAG.C, (sreg & FLAG.Z) !== 0);
  const comparing =
    (formula: Formula): Formula =>
    (d, r, sreg) => [d, formula(d, r, sreg)[1]];

  // K stands for the second operand, which is also in r17.
  it.each<[string, Formula]>([
    ['add r16, r17', (d, r) => sum(d, r, 0)],
    ['add r16, r16', (d) => sum(d, d, 0)],
    ['adc r16, r17', (d, r, sreg) => sum(d, r, sreg & FLAG.C)],
    ['sub r16, r17', sub],
    ['subi r16, K', sub],
    ['sbc r16, r17', sbc],
    ['sbci r16, K', sbc],
    ['cp r16, r17', comparing(sub)],
    ['cpi r16, K', comparing(sub)],
    ['cpc r16, r17', comparing(sbc)],
    ['neg r16', (d) => difference(0, d)],
  ])('%s, for all operands', (instruction, formula) => {
    const forms = Array.from({ length: 256 }, (_, r) => instruction.replace('K', `${r}`));
    const firstMismatch = (on: Simulator): object | undefined => {
      const { cpu } = on;
      for (const sreg of [0, FLAG.C, FLAG.Z | FLAG.T, 0x7f]) {
        for (let operands = 0; operands < 0x10000; operands++) {
          const [d, r] = [operands >> 8, operands & 0xff];
          [cpu.pc, cpu.data[16], cpu.data[17], cpu.data[SREG]] = [r, d, r, sreg];
          on.step();
          const [result, expected] = formula(d, r, sreg);
          if (cpu.data[16] !== result || cpu.SREG !== (expected | (sreg & FLAG.T))) {
            return { d, r, sreg };
          }
        }
      }
      return undefined;
    };
    expectCorrected(programOf(forms.join(';')), firstMismatch, undefined);
  });
});

describe('single cases', () => {
  it.each([
    ['8 + 8 sets H', 'ldi r16, 8; add r16, r16', FLAG.H, FLAG.H],
    ['SBIW keeps H set', 'bset 5; sbiw r24, 0', FLAG.H, FLAG.H],
    ['SBIW keeps H clear', 'sbiw r24, 1', FLAG.H, 0],
    ['SBC of 0 − 255 − 1 keeps Z', 'ldi r17, 255; bset 0; bset 1; sbc r16, r17', FLAG.Z, FLAG.Z],
    ['SBCI of 0 − 255 − 1 keeps Z', 'bset 0; bset 1; sbci r16, 255', FLAG.Z, FLAG.Z],
    ['CPC of 0 − 255 − 1 keeps Z', 'ldi r17, 255; bset 0; bset 1; cpc r16, r17', FLAG.Z, FLAG.Z],
    ['NEG of 0x80 overflows', 'ldi r16, 0x80; neg r16', 0xff, 0x0d],
    ['FMULSU sets Z for zero', 'fmulsu r16, r17', FLAG.Z, FLAG.Z],
    ['FMULSU clears Z otherwise', 'ldi r16, 1; fmulsu r16, r16', FLAG.Z, 0],
  ])('%s', (_, source, mask, expected) => {
    const steps = source.split(';').length;
    expectCorrected(programOf(source), (on) => after(steps, on).SREG & mask, expected);
  });

  it('CBI takes two cycles', () => {
    expectCorrected(programOf('cbi 5, 0'), (on) => after(1, on).cycles, 2);
  });

  it.each(['ret', 'reti'])('%s reaches word 0x10000', (instruction) => {
    const source = `ldi r16, 1; push r0; push r0; push r16; ${instruction}`;
    expectCorrected(programOf(source, { mcu: 'atmega2560' }), (on) => after(5, on).pc, 0x10000);
  });

  it.each(['rjmp', 'rcall', 'brne'])('%s back past address 0 wraps', (instruction) => {
    const program = programOf(`${instruction} -2`, { mcu: 'atmega328p' });
    expectCorrected(program, (on) => after(1, on).pc, 0x3ffe);
  });
});

describe('interrupts', () => {
  it.each([
    ['atmega1284', 4],
    ['atmega2560', 5],
  ])('on the %s take %i cycles to enter', (mcu, cycles) => {
    const entry = (on: Simulator): number[] => {
      on.cpu.data[SREG] = FLAG.I;
      raiseInterrupt(on.cpu);
      return [after(1, on).pc, on.cpu.cycles];
    };
    expectCorrected(programOf('nop; nop; nop', { mcu }), entry, [VECTOR_WORDS, 1 + cycles]);
  });

  it.each([
    ['SEI', 'sei'],
    ['RETI', 'rcall .return'],
    ['a write to SREG', 'ldi r17, 0x80; out SREG, r17'],
  ])('wait for exactly one instruction after %s', (_, enable) => {
    const source = `rjmp .start; .return: reti; break; .start: ${enable}; inc r16; inc r16; inc r16`;
    const instructionsRun = (on: Simulator): number => {
      raiseInterrupt(on.cpu);
      for (let i = 0; i < 10 && on.cpu.pc !== VECTOR_WORDS; i++) on.step();
      return on.cpu.data[16];
    };
    expectCorrected(programOf(source), instructionsRun, 1);
  });

  it('can be raised by a clock event', () => {
    const machine = new Machine(
      programOf('rjmp .start; nop; break; .start: sei; .idle: rjmp .idle'),
    );
    machine.cpu.addClockEvent(() => raiseInterrupt(machine.cpu), 101);
    expect(machine.run(1000)).toEqual({ reason: 'halted' });
    expect(machine.cpu.cycles).toBe(101 + 4);
  });
});
