import { expect, it } from 'vitest';
import { ProfilerService } from '../../web/worker/profiler';
import { assemble } from '../support/assemble';

function intelHex(words: readonly number[]): Uint8Array {
  const record = [2 * words.length, 0, 0, 0, ...words.flatMap((word) => [word & 255, word >> 8])];
  record.push(-record.reduce((sum, byte) => sum + byte) & 255);
  return Buffer.from(`:${Buffer.from(record).toString('hex')}\n:00000001FF\n`);
}

it('finds the last write within a stretch, and looks no further back', async () => {
  const { words } = assemble('ldi r16, 9; .again: sts 0x200, r16; dec r16; brne .again; break');
  // 1 cycle, then 9 passes of 2 + 1 + 2 cycles.
  const stores = Array.from({ length: 9 }, (_, pass) => 1 + 5 * pass);
  const service = new ProfilerService();
  const bytes = intelHex(words);
  await service.open({ name: 'loop.hex', bytes, mcu: 'atmega328p', start: { kind: 'reset' } });
  await service.advance(1000);
  for (let since = 0; since < 42; since++) {
    const expected = stores.find((store) => since <= store && store < since + 3);
    expect(service.lastWrite(0x200, since, since + 3)?.cycle).toBe(expected);
  }
});
