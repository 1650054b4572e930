import { describe, expect, it } from 'vitest';
import { findBreak } from '../../web/core/run/history/breakpoints';
import { findLastWrite } from '../../web/core/run/history/writes';
import { finish } from '../../web/core/run/sliced';
import { machineOnChip } from '../../web/core/run/views/machine';
import { programOf } from '../support/assemble';
import { historyFromReset, runFromReset } from '../support/tiny-history';

const TOP = 0x40ff;

it.each([
  ['a store', 'ldi r16, 7; sts 0x200, r16', 0x200, 1, 0, 7],
  ['a store of the same value', 'ldi r16, 7; sts 0x200, r16; sts 0x200, r16', 0x200, 3, 7, 7],
  ['a displaced store', 'ldi r29, 2; std Y, 9, r29', 0x209, 1, 0, 2],
  ['a store that lowers its pointer', 'ldi r31, 2; ldi r16, 9; st -Z, r16', 0x1ff, 2, 0, 9],
  ['a push', 'ldi r16, 7; push r16', TOP, 1, 0, 7],
  ["a call's low byte", 'nop; call f; f: nop', TOP, 1, 0, 3],
  ["a call's high byte", 'nop; call f; f: nop', TOP - 1, 1, 0, 0],
  ['a register', 'ldi r16, 7; inc r16; cpi r16, 1', 16, 1, 7, 8],
  ["a product's high byte", 'ldi r16, 32; mul r16, r16', 1, 1, 0, 4],
  ['a pointer that a load raises', 'ldi r27, 2; ld r0, X+', 26, 1, 0, 1],
  ['a register stored to through a pointer', 'ldi r26, 5; st X, r26', 5, 1, 0, 5],
])('finds %s', (_, source, address, cycle, oldValue, newValue) => {
  const history = historyFromReset(programOf(`${source}; nop; break`));
  expect(finish(findLastWrite(history, address, history.endCycle))).toMatchObject({
    cycle,
    oldValue,
    newValue,
  });
});

it('finds the third byte of a long return address, and nothing below it', () => {
  const history = historyFromReset(programOf('f: rcall g; nop; g: break', { mcu: 'atmega2560' }));
  expect(finish(findLastWrite(history, 0x21fd, 9))).toMatchObject({
    instruction: 'rcall g',
    functionName: 'f',
    source: undefined,
  });
  expect(finish(findLastWrite(history, 0x21fc, 9))).toBeUndefined();
});

// 1 cycle, then 40 passes of 2 + 1 + 2 cycles.
const loop = historyFromReset(
  programOf('ldi r16, 40; .again: sts 0x200, r16; dec r16; brne .again; break'),
  23,
);
const STORES = Array.from({ length: 40 }, (_, pass) => 1 + 5 * pass);
const WATCH = { sourceLines: [], algorithmLines: [], bytes: [0x200] };

it('finds the nearest write from every cycle, both ways and across checkpoints', () => {
  for (let cycle = 0; cycle <= loop.endCycle; cycle++) {
    const earlier = STORES.findLast((store) => store < cycle);
    expect(finish(findLastWrite(loop, 0x200, cycle))?.cycle).toBe(earlier);
    expect(finish(findBreak(loop, WATCH, cycle, 0))?.cycle).toBe(earlier);
    expect(finish(findBreak(loop, WATCH, cycle, loop.endCycle))?.cycle).toBe(
      STORES.find((store) => store > cycle),
    );
  }
});

it('stops within the range, counting the instruction where a seek to its end lands', () => {
  const stopsAt = (from: number, to: number) => finish(findBreak(loop, WATCH, from, to))?.cycle;
  expect([stopsAt(1, 4), stopsAt(1, 5), stopsAt(1, 6), stopsAt(6, 2), stopsAt(6, 1)]).toEqual([
    undefined,
    6,
    6,
    undefined,
    1,
  ]);
});

it('says what the write will do', () => {
  expect(finish(findBreak(loop, WATCH, 1, 100))?.reason).toBe(
    'Stopped before “sts 0x0200, r16” writes the watched byte 0x0200: 0x28 → 0x27.',
  );
});

describe('with an interrupt', () => {
  // Timer 0 overflows after 256 cycles. Its vector is at word 32.
  const source = `main: ldi r16, 1; sts 0x6e, r16; out 0x25, r16; sei; .wait: nop; rjmp .wait;
    .org 32; handler: nop; break`;
  const history = historyFromReset(programOf(source, { mcu: 'atmega328p' }));
  const entered = history.endCycle - 1;
  const interrupted = history.instructionBefore(entered);

  it('finds that its entry pushed the return address', () => {
    expect(finish(findLastWrite(history, 0x8ff, entered))).toMatchObject({
      cycle: interrupted,
      instruction: expect.stringMatching(/^an interrupt, after/),
    });
    expect(finish(findLastWrite(history, 0x8ff, interrupted))).toBeUndefined();
  });

  it('stops in the handler, and not before it is entered', () => {
    const watch = { ...WATCH, bytes: [0x8fe] };
    const ranges = [
      [0, interrupted],
      [0, history.endCycle],
      [history.endCycle, 0],
    ];
    expect(ranges.map(([from, to]) => finish(findBreak(history, watch, from, to))?.cycle)).toEqual([
      undefined,
      entered,
      entered,
    ]);
  });

  it("keeps the entry's cycles out of the instruction's", () => {
    expect(machineOnChip(runFromReset(history.program), interrupted).sentence).toMatch(
      /takes [12] cycles? .* Then an interrupt is entered\.$/,
    );
  });
});
