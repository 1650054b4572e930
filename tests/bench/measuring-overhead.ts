/** How much of bare avr8js's speed is left with the errata, faults, stack and phases followed. */
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { formatTable } from '../../web/cli/table';
import { toHex } from '../../web/core/bytes';
import { formatCount } from '../../web/core/format';
import { callOf, operationIn } from '../../web/core/kem/calls';
import type { Buffers } from '../../web/core/kem/operation-names';
import { completeInputs, DEFAULT_SEED } from '../../web/core/kem/seed';
import { Run } from '../../web/core/run/run';
import { imagesByKernel, runOnChip, type Image } from '../support/assets';
import type { BareJob, Timing } from './processes/bare-avr8js';

const TARGET_RATIO = 0.7;
const ROUNDS = 7;
const OPERATION = 'decaps';

function inputsFor(image: Image): Buffers {
  return completeInputs(image.host, OPERATION, DEFAULT_SEED);
}

/** The same call, as it stands at its first instruction. */
export function bareJob(image: Image): BareJob {
  const { machine, buffers, callerSp } = new Run(
    image.program,
    callOf(operationIn(image.program, image.host.scheme, OPERATION), inputsFor(image)),
  );
  const { progMem, data, pc } = machine.cpu;
  const returnWords = (data[callerSp - 1] << 8) | data[callerSp];
  return { flash: progMem, data, pcWords: pc, returnWords, output: buffers[0] };
}

/** Everything that a user waits for: start-up, the run, and the comparison with the host. */
function timeMeasured(image: Image): Timing {
  const began = performance.now();
  const { cycles, outputs, matchesHost } = runOnChip(image, OPERATION, inputsFor(image));
  const milliseconds = performance.now() - began;
  if (!matchesHost) throw new Error(`${image.id} gave a wrong answer.`);
  return { cycles, milliseconds, output: outputs.ss };
}

export function megahertz({ cycles, milliseconds }: Omit<Timing, 'output'>): number {
  return cycles / milliseconds / 1000;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export async function measuringOverhead(): Promise<boolean> {
  // In one process, avr8js would be compiled for two classes of CPU, and be slower for both.
  const bare = fork(new URL('processes/bare-avr8js.ts', import.meta.url), {
    serialization: 'advanced',
  });
  const timeBare = async (job: BareJob): Promise<Timing> => {
    bare.send(job);
    return (await once(bare, 'message'))[0] as Timing;
  };

  const rows: string[][] = [];
  let lowest = Infinity;
  try {
    for (const image of imagesByKernel('mac')) {
      const job = bareJob(image);
      const rounds: { bare: number; measured: number }[] = [];
      let cycles = 0;
      // The two take turns, so that a busy spell slows both. Round 0 only warms them up.
      for (let round = 0; round <= ROUNDS; round++) {
        const [plain, measured] = [await timeBare(job), timeMeasured(image)];
        cycles = measured.cycles;
        if (plain.cycles !== cycles || toHex(plain.output) !== toHex(measured.output)) {
          throw new Error(`Bare avr8js did other work on ${image.id}.`);
        }
        if (round > 0) rounds.push({ bare: megahertz(plain), measured: megahertz(measured) });
      }
      const ratio = median(rounds.map((round) => round.measured / round.bare));
      lowest = Math.min(lowest, ratio);
      rows.push([
        `${image.id} ${OPERATION}`,
        formatCount(cycles),
        median(rounds.map((round) => round.bare)).toFixed(1),
        median(rounds.map((round) => round.measured)).toFixed(1),
        ratio.toFixed(2),
      ]);
    }
  } finally {
    bare.disconnect();
  }

  console.log(`Speed with measuring on, against bare avr8js (medians of ${ROUNDS} rounds)\n`);
  console.log(formatTable(['Work', 'Cycles', 'Bare MHz', 'Measured MHz', 'Ratio'], rows));
  console.log(`Lowest ratio: ${lowest.toFixed(2)}. The target is at least ${TARGET_RATIO}.`);
  return lowest >= TARGET_RATIO;
}
