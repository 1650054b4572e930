import { describe, expect, it } from 'vitest';
import { functionOf, runTiny, TINY_MAX_CYCLES } from '../support/assemble';
import { startCall } from '../support/calls';

function stackBytes(source: string, mcu?: string): number {
  const call = startCall(functionOf(source, { mcu }), 'f', []);
  expect(call.machine.run(TINY_MAX_CYCLES)).toEqual({ reason: 'returned' });
  return call.stackBytes;
}

/** Moves SP down by `bytes`, or up if negative. */
function move(bytes: number, write: string): string {
  return `in r28, SPL; in r29, SPH; subi r28, ${bytes & 0xff}; sbci r29, ${(bytes >> 8) & 0xff}; ${write}`;
}

describe('peak stack', () => {
  it.each([
    ['the return address alone', 'ret', 2],
    ['pushes', 'push r0; push r0; pop r0; push r0; pop r0; pop r0; ret', 4],
    ['nested calls', 'call g; ret; g: rcall h; ret; h: ret', 6],
    ['an indirect call', 'ldi r30, g; ldi r31, 0; icall; ret; g: ret', 4],
    ['a tail call', 'jmp g; g: push r0; pop r0; ret', 3],
    ['room reserved by RCALL', 'rcall .next; .next: pop r0; pop r0; ret', 4],
  ])('counts %s', (_, source, bytes) => expect(stackBytes(source)).toBe(bytes));

  it('counts three bytes for a return address on the ATmega2560', () => {
    expect(stackBytes('rcall g; ret; g: ret', 'atmega2560')).toBe(6);
  });

  describe.each([
    ['SPH first', 'in r0, SREG; cli; out SPH, r29; out SREG, r0; out SPL, r28'],
    ['SPL first', 'out SPL, r28; out SPH, r29'],
    ['STS', 'sts 0x5e, r29; sts 0x5d, r28'],
  ])('with SP written by %s', (_, write) => {
    // The call leaves SP at 0x40fd, so 253 bytes end exactly on a 256-byte boundary.
    it.each([40, 253, 254, 256, 1000])('counts an unwritten frame of %i bytes', (bytes) => {
      expect(stackBytes(`${move(bytes, write)}; ${move(-bytes, write)}; ret`)).toBe(2 + bytes);
    });

    it('ignores SP between the halves when a small frame crosses a boundary', () => {
      const moves = [240, 42, -42, -240].map((bytes) => move(bytes, write));
      expect(stackBytes(`${moves.join(';')}; ret`)).toBe(2 + 240 + 42);
    });
  });

  describe('with SPL written alone', () => {
    const [open, close] = [move(20, 'out SPL, r28'), move(-20, 'out SPL, r28')];

    it('counts a frame', () => expect(stackBytes(`${open}; ${close}; ret`)).toBe(22));

    it('counts a call from the frame', () => {
      expect(stackBytes(`${open}; rcall g; ${close}; ret; g: ret`)).toBe(24);
    });

    it('counts a frame that is popped', () => {
      expect(stackBytes(`${move(1, 'out SPL, r28')}; pop r0; ret`)).toBe(3);
    });

    it('counts a frame that is still open when the program halts', () => {
      expect(runTiny(`${open}; break`).stack.lowest).toBe(0x40ff - 20);
    });
  });
});
