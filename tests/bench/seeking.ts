/** What it costs to keep a whole decapsulation's history, and to show any moment of it. */
import fc from 'fast-check';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { formatTable } from '../../web/cli/table';
import { formatCount } from '../../web/core/base/format';
import { machineOnChip } from '../../web/core/run/views/machine';
import { chipSession } from '../../web/core/schemes/session';
import { recordSeeded } from '../support/recordings';

const TARGET_MILLISECONDS = 50;
const TARGET_MEGABYTES = 30;
const SEEKS = 400;

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc') as () => void;

async function megabytesInUse(): Promise<number> {
  // Buffers are freed a little after the collection that finds them dead.
  for (let i = 0; i < 3; i++) {
    collectGarbage();
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 1e6;
}

async function measure(id: string) {
  const before = await megabytesInUse();
  const began = performance.now();
  const run = recordSeeded(id, 'decaps');
  const wholeRun = performance.now() - began;
  const session = chipSession(run);

  // A seek is all that the worker does for it: the view, the drawer, and copying both for the page.
  const targets = fc.sample(fc.noBias(fc.nat(run.result.cycles)), { seed: 1, numRuns: SEEKS });
  const times = targets.map((target) => {
    const start = performance.now();
    const cycle = session.walk.snap(target);
    structuredClone([machineOnChip(run, cycle), session.sceneAt(cycle, 'auto')]);
    return performance.now() - start;
  });
  const seek = times.toSorted((a, b) => a - b)[Math.floor(0.95 * SEEKS)];
  const megabytes = (await megabytesInUse()) - before;
  return { id, cycles: session.walk.end, seek, ratio: seek / wholeRun, megabytes };
}

export async function seeking(): Promise<boolean> {
  const results = [await measure('me-bbear'), await measure('hs-bbear')];
  const rows = results.map(({ id, cycles, seek, ratio, megabytes }) => [
    `${id} decaps`,
    formatCount(cycles),
    `${seek.toFixed(1)} ms`,
    ratio.toFixed(3),
    megabytes.toFixed(1),
  ]);
  console.log(`\nSeeking, at the 95th percentile of ${SEEKS} random cycles\n`);
  console.log(
    formatTable(['History', 'Cycles', 'Seek', 'Of a whole run', 'MB, with caches'], rows),
  );
  console.log(`The targets are under ${TARGET_MILLISECONDS} ms and under ${TARGET_MEGABYTES} MB.`);
  return results.every(
    ({ seek, megabytes }) => seek < TARGET_MILLISECONDS && megabytes < TARGET_MEGABYTES,
  );
}
