/** The page takes a silent worker for a crashed one, so no question may replay far without a pause. */
import { expect, it, vi } from 'vitest';
import { Machine } from '../../web/core/avr/machine';
import { NO_BREAKPOINTS } from '../../web/core/run/history/breakpoints';
import { finishInSlices, STRIDE_CYCLES, type LongWork } from '../../web/core/run/sliced';
import { libraryOf } from '../../web/core/schemes/schemes';
import { assetsIn } from '../../web/node/files';
import { Debugger } from '../../web/worker/services/debugger';
import { PUBLIC } from '../support/assets';
import { hexOf } from '../support/hex-file';

/** Checkpoints then lie 24 strides apart. */
const RUN_CYCLES = 400_000_000;
/** Sleeps, and counts the overflows of timer 1 in r2. */
const SLEEPER = `rjmp start; .org 26; inc r2; reti
  start: ldi r16, 1; sts 0x6f, r16; sts 0x53, r16; ldi r16, 2; sts 0x81, r16; sei
  .again: sleep; rjmp .again`;

it('pauses every few strides, whatever the drawer asks late in a long run', async () => {
  const session = new Debugger(libraryOf(assetsIn(PUBLIC)));
  const origin = { kind: 'file', name: 'a.hex', bytes: Buffer.from(hexOf(SLEEPER)) } as const;
  await session.startProfile({ origin, mcu: 'atmega328p', seed: '' });
  await finishInSlices(session.profileUntil(RUN_CYCLES));
  session.profile();

  let replayed = 0;
  const plainRun = Reflect.get(Machine.prototype, 'run');
  const run = vi.spyOn(Machine.prototype, 'run');
  run.mockImplementation(function (this: Machine, untilCycle) {
    replayed += Math.max(0, untilCycle - this.cpu.cycles);
    return plainRun.call(this, untilCycle);
  });
  const longestSpell = async (work: LongWork<unknown>): Promise<number> => {
    let longest = 0;
    for (let done = false; !done; longest = Math.max(longest, replayed)) {
      replayed = 0;
      done = (await work.next()).done === true;
    }
    return longest;
  };
  // Each is just before a checkpoint, and far from the others.
  const late = (i: number): number => (160 - 10 * i) * 2_400_000 - 1000;
  const at = (i: number) => ({ position: late(i), grain: 'instruction' }) as const;
  const watch = { ...NO_BREAKPOINTS, bytes: [2] };
  const questions: LongWork<unknown>[] = [
    session.frame(late(0), 'phases', true),
    session.move(at(1), { kind: 'back' }, NO_BREAKPOINTS),
    session.move(at(2), { kind: 'run', distance: RUN_CYCLES }, watch),
    session.move(at(3), { kind: 'run', distance: -RUN_CYCLES }, watch),
    session.lastWrite(2, late(4)),
    session.detail(late(5), late(5) + 500),
  ];
  for (const question of questions) {
    const longest = await longestSpell(question);
    expect(longest).toBeGreaterThan(0);
    expect(longest).toBeLessThan(8 * STRIDE_CYCLES);
  }
  run.mockRestore();
});
