/** The profiler's speed against bare avr8js, and its time and memory on a run ten times longer. */
import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { formatTable } from '../../web/cli/table';
import { toHex } from '../../web/core/bytes';
import { formatCount } from '../../web/core/format';
import { imagesByKernel } from '../support/assets';
import { bareJob, median, megahertz } from './measuring-overhead';
import type { Timing } from './processes/bare-avr8js';
import type { ProfileTiming } from './processes/profiled-run';

const AIM_RATIO = 0.7;
const ROUNDS = 5;
const SHORT_CYCLES = 50_000_000;
const MAX_TIME_GROWTH = 13;
const MAX_MEMORY_GROWTH = 2;

function startProcess(name: string): ChildProcess {
  return fork(new URL(`processes/${name}.ts`, import.meta.url), { serialization: 'advanced' });
}

async function ask<Answer>(child: ChildProcess, job: object): Promise<Answer> {
  child.send(job);
  return (await once(child, 'message'))[0] as Answer;
}

async function withProfiler<Result>(
  use: (child: ChildProcess) => Promise<Result>,
): Promise<Result> {
  const child = startProcess('profiled-run');
  try {
    await once(child, 'message');
    return await use(child);
  } finally {
    child.disconnect();
  }
}

async function speedRows(profiler: ChildProcess): Promise<string[][]> {
  const bare = startProcess('bare-avr8js');
  const rows: string[][] = [];
  try {
    for (const image of imagesByKernel('mac')) {
      const job = bareJob(image);
      const rounds: number[][] = [];
      // The two take turns, so that a busy spell slows both. Round 0 only warms them up.
      for (let round = 0; round <= ROUNDS; round++) {
        const plain = await ask<Timing>(bare, job);
        const profiled = await ask<ProfileTiming>(profiler, { image: image.id });
        if (plain.cycles !== profiled.cycles || toHex(plain.output) !== profiled.output) {
          throw new Error(`Bare avr8js did other work on ${image.id}.`);
        }
        if (round > 0) rounds.push([megahertz(plain), megahertz(profiled)]);
      }
      rows.push([
        `${image.id} decaps`,
        median(rounds.map(([plain]) => plain)).toFixed(1),
        median(rounds.map(([, profiled]) => profiled)).toFixed(1),
        median(rounds.map(([plain, profiled]) => profiled / plain)).toFixed(2),
      ]);
    }
  } finally {
    bare.disconnect();
  }
  return rows;
}

export async function profiling(): Promise<boolean> {
  const speeds = await withProfiler(speedRows);
  console.log(`\nSpeed of the profiler, against bare avr8js (medians of ${ROUNDS} rounds)\n`);
  console.log(formatTable(['Work', 'Bare MHz', 'Profiled MHz', 'Ratio'], speeds));
  console.log(`The aim is ${AIM_RATIO}.`);

  const endless = (maxCycles: number): Promise<ProfileTiming> =>
    withProfiler((child) => ask(child, { maxCycles }));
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
