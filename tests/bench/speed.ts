/** A measured run and a profile against simavr, and the constant-time check against its past. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { formatTable } from '../../web/cli/table';
import { toHex } from '../../web/core/base/bytes';
import { contentsOf } from '../../web/core/run/call';
import { Run } from '../../web/core/run/run';
import { image, ROOT, type Image } from '../support/assets';
import { tool } from '../support/tools';
import { median, startContender, type Timing } from './contender';
import { decapsulation } from './decapsulation';
import { EARLIER_COMMIT, earlierCheckout } from './earlier';
import type { BareJob } from './processes/bare-avr8js';
import type { EarlierJob } from './processes/earlier-check';
import type { OurJob } from './processes/our-run';

const ROUNDS = 5;
const WARM_UP_ROUNDS = 2;

const IMAGE_IDS = ['hs-bbear', 'me-bbear', 'fast-bbear', 'c-full-bbear', 'ml-kem-512'];

const CONTENDERS = [
  'simavr',
  'avr8js',
  'Earlier check',
  'Measured',
  'Profiled',
  'Checked',
] as const;
type Megahertz = Record<(typeof CONTENDERS)[number], number>;

interface Ratio {
  readonly title: string;
  readonly target: number;
  of(speed: Megahertz): number;
}

const RATIOS: readonly Ratio[] = [
  { title: 'Measured/simavr', target: 1.3, of: (speed) => speed.Measured / speed.simavr },
  { title: 'Profiled/simavr', target: 1, of: (speed) => speed.Profiled / speed.simavr },
  {
    title: 'Checked/earlier',
    target: 1.5,
    of: (speed) => speed.Checked / speed['Earlier check'],
  },
];

/** The call, as it stands at its first instruction. */
function bareJob(subject: Image): BareJob {
  const { machine, buffers, callerSp } = new Run(subject.program, decapsulation(subject).call);
  const { progMem, data, pc } = machine.cpu;
  const returnWords = (data[callerSp - 1] << 8) | data[callerSp];
  return { flash: progMem, data, pcWords: pc, returnWords, output: buffers[0] };
}

function timeSimavr(harness: string, subject: Image): Timing {
  const { name, args } = decapsulation(subject).call;
  const contents = args.map((argument) => toHex(contentsOf(argument)));
  const printed = tool(harness, [subject.mcu, subject.path, name, '', ...contents]);
  const { cycles, milliseconds, buffers } = JSON.parse(printed.trimEnd().split('\n').at(-1)!);
  return { cycles, milliseconds, output: buffers.slice(0, contents[0].length) };
}

/** The contenders take turns, so that a busy spell slows them all. */
async function race(id: string, runs: (() => Timing | Promise<Timing>)[]): Promise<Megahertz[]> {
  const rounds: Megahertz[] = [];
  for (let round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
    const timings: Timing[] = [];
    for (const run of runs) timings.push(await run());
    const [first] = timings;
    const speeds = timings.map(({ cycles, milliseconds, output = first.output }, i) => {
      if (cycles !== first.cycles || output !== first.output) {
        throw new Error(`${CONTENDERS[i]} did other work than ${CONTENDERS[0]} on ${id}.`);
      }
      return [CONTENDERS[i], cycles / milliseconds / 1000];
    });
    rounds.push(Object.fromEntries(speeds));
  }
  return rounds.slice(WARM_UP_ROUNDS);
}

export async function speed(): Promise<boolean> {
  const folder = mkdtempSync(join(tmpdir(), 'threebears-bench-'));
  const harness = join(folder, 'simavr-call');
  const source = join(ROOT, 'tests/full/simavr-call.c');
  const bare = await startContender<BareJob>('bare-avr8js');
  const earlier = await startContender<EarlierJob>('earlier-check', earlierCheckout());
  const uses = ['measure', 'profile', 'check'] as const;
  const ours = await Promise.all(uses.map(() => startContender<OurJob>('our-run')));
  const results: { id: string; speeds: number[]; ratios: number[] }[] = [];
  try {
    tool('cc', ['-O2', '-DBARE_LOOP', source, '-o', harness, '-lsimavr']);
    for (const id of IMAGE_IDS) {
      const subject = image(id);
      const job = bareJob(subject);
      const rounds = await race(id, [
        () => timeSimavr(harness, subject),
        () => bare.time(job),
        () => earlier.time({ image: id }),
        ...uses.map((use, i) => () => ours[i].time({ use, image: id })),
      ]);
      const speeds = CONTENDERS.map((name) => median(rounds.map((round) => round[name])));
      results.push({
        id,
        speeds,
        ratios: RATIOS.map(({ of }) => median(rounds.map((round) => of(round)))),
      });
    }
  } finally {
    for (const contender of [bare, earlier, ...ours]) contender.close();
    rmSync(folder, { recursive: true });
  }

  const rows = results.map(({ id, speeds, ratios }) => [
    id,
    ...speeds.map((megahertz) => megahertz.toFixed(0)),
    ...ratios.map((ratio) => ratio.toFixed(2)),
  ]);
  console.log(`One decapsulation, in MHz by processor time (medians of ${ROUNDS} rounds)\n`);
  console.log(formatTable(['Image', ...CONTENDERS, ...RATIOS.map(({ title }) => title)], rows));
  console.log(
    'simavr and avr8js run their bare loops. Our figures include setting up and reporting.',
  );
  console.log(`The earlier check is that of commit ${EARLIER_COMMIT}.`);
  const met = RATIOS.map(({ title, target }, i) => {
    const all = results.map(({ ratios }) => ratios[i]);
    const [middle, lowest] = [median(all), Math.min(...all)];
    console.log(
      `${title}: median ${middle.toFixed(2)}, lowest ${lowest.toFixed(2)}. The target is at least ${target}.`,
    );
    return lowest >= target;
  });
  return met.every(Boolean);
}
