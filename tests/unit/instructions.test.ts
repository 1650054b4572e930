import { describe, expect, it } from 'vitest';
import { Machine } from '../../web/core/avr/machine';
import { instructionText } from '../../web/core/program/debug/disassemble';
import { firstAddress, fixedWrites, indirectWrite } from '../../web/core/program/debug/effects';
import { explainInstruction } from '../../web/core/program/debug/explain';
import { cycleRange, instructionAt } from '../../web/core/program/debug/instruction';
import { bytesFromSeed } from '../../web/core/run/kem/seed';
import { machineOnChip } from '../../web/core/run/views/machine';
import { assemble, programOf } from '../support/assemble';
import { runFromReset } from '../support/tiny-history';

describe.each(['atmega328p', 'atmega2560'])('on the %s', (mcu) => {
  it('foresees the cycles and the writes of a sample of all opcodes', () => {
    // Opcode i is at word 2 i of a program, and is followed by an address in SRAM.
    const ranges = [
      [0, 0x9000, 37],
      [0x9000, 0x9c00, 1],
      [0x9c00, 0x10000, 37],
    ];
    const opcodes = ranges.flatMap(([first, end, step]) =>
      Array.from({ length: (end - first) / step }, (_, i) => first + i * step),
    );
    const program = programOf(opcodes.map((opcode) => `.word ${opcode} 0x300`).join(';'), { mcu });
    const machine = new Machine(program);
    const start = machine.snapshot();
    start.data.set(bytesFromSeed('registers', mcu, 32));
    start.data.set(bytesFromSeed('SRAM', mcu, 0x200), 0x200);
    for (const high of [27, 29, 31, 0x5e]) start.data[high] = 2; // X, Y, Z and SP, into SRAM

    const peripheral = new Set(Object.values(program.chip.io.registers));
    const wrong = opcodes.filter((_, i) => {
      const instruction = instructionAt(program, 4 * i);
      machine.restore({ ...start, pcWords: 2 * i });
      // A peripheral may change other registers of its own, or stall the CPU.
      if (!instruction || peripheral.has(instruction.address) || machine.step()) return false;
      const access = indirectWrite(instruction, program.chip);
      const foreseen = fixedWrites(instruction);
      for (let k = 0; access && k < access.bytes; k++)
        foreseen.push(firstAddress(access, start.data) + k);
      const unforeseen = start.data
        .subarray(0, 0x400)
        .some((byte, at) => byte !== machine.cpu.data[at] && !foreseen.includes(at));
      return (
        unforeseen ||
        !cycleRange(program, instruction).includes(machine.cpu.cycles) ||
        /undefined|[{}]/.test(explainInstruction(program, 4 * i))
      );
    });
    expect(wrong.map((opcode) => opcode.toString(16))).toEqual([]);
  });
});

it.each([
  ['f: call g; g: ret', 'call g'],
  ['f: rjmp .in; g: nop; .in: ret', 'rjmp g+0x2'],
  ['f: brne .on; nop; .on: ret', 'brne 0x0004'],
  ['std Y, 5, r3', 'std Y+5, r3'],
  ['.word 0x9204', 'xch Z, r0'],
  ['.word 0xffff', '.word 0xffff'],
])('spells %s', (source, text) => expect(instructionText(programOf(source), 0)).toBe(text));

it('names an I/O register', () => {
  expect(explainInstruction(programOf('sbi 5, 3', { mcu: 'atmega328p' }), 0)).toBe(
    'set bit 3 of PORTB',
  );
});

it('says when the chip lacks an instruction', () => {
  expect(explainInstruction(programOf('eicall', { mcu: 'atmega328p' }), 0)).toBe(
    'not an instruction of the ATmega328P',
  );
});

it.each([
  [
    'ldi r16, 200; ldi r17, 100',
    'add r16, r17',
    'Next, “add r16, r17” takes 1 cycle to add r17 (0x64) to r16 (0xc8). r16 becomes 0x2c and the carry 1.',
  ],
  [
    'ldi r16, 200; ldi r17, 100',
    'mul r16, r17',
    'Next, “mul r16, r17” takes 2 cycles to multiply r16 (0xc8) by r17 (0x64) into r1:r0. 200 × 100 = 20,000, or 0x4e20.',
  ],
  [
    'ldi r27, 2',
    'st -X, r27',
    'Next, “st -X, r27” takes 2 cycles to lower X and store r27 (0x02) at X (0x01ff, free SRAM).',
  ],
  [
    'ldi r16, 1',
    'brne 0',
    'Next, “brne 0x0000” takes 2 cycles to jump if flag Z is 0. Z is 0, so it jumps to 0x0000.',
  ],
  [
    'ldi r16, 1',
    'cpi r16, 2',
    'Next, “cpi r16, 0x02” takes 1 cycle to compare r16 (0x01) with 0x02. Flag Z (equal) becomes 0 and C (lower) 1.',
  ],
])('after %s, explains %s with its numbers', (setUp, source, sentence) => {
  const run = runFromReset(programOf(`${setUp}; ${source}; break`));
  expect(machineOnChip(run, assemble(setUp).words.length).sentence).toBe(sentence);
});
