/** The profiler's time and memory on a run ten times longer. */
import { formatTable } from '../../web/cli/table';
import { formatCount } from '../../web/core/base/format';
import { startContender } from './contender';
import type { OurJob } from './processes/our-run';

const SHORT_CYCLES = 50_000_000;
const MAX_TIME_GROWTH = 13;
const MAX_MEMORY_GROWTH = 2;

async function endless(maxCycles: number) {
  const profiler = await startContender<OurJob>('our-run');
  return profiler.time({ maxCycles }).finally(profiler.close);
}

export async function longProfile(): Promise<boolean> {
  const [short, long] = [await endless(SHORT_CYCLES), await endless(10 * SHORT_CYCLES)];
  const rows = [short, long].map(({ cycles, milliseconds, peakMegabytes }) => [
    formatCount(cycles),
    (milliseconds / 1000).toFixed(1),
    peakMegabytes.toFixed(0),
  ]);
  const time = long.milliseconds / short.milliseconds;
  const memory = long.peakMegabytes / short.peakMegabytes;
  console.log('\nProfiling a run ten times longer\n');
  console.log(formatTable(['Cycles', 'Seconds', 'Peak MB of the process'], rows));
  console.log(
    `Time grew ${time.toFixed(1)} times and memory ${memory.toFixed(2)} times. The targets are at most ${MAX_TIME_GROWTH} and ${MAX_MEMORY_GROWTH}.`,
  );
  return long.cycles >= 10 * SHORT_CYCLES && time <= MAX_TIME_GROWTH && memory <= MAX_MEMORY_GROWTH;
}
