/** The MACs of a recorded run, and what the views of one share. */
import type { Probe } from '../../../program/probes';
import { oncePer } from '../../../base/memo';
import type { RecordedRun } from '../../../run/history/recording';
import { firstAbove } from '../../../base/search';
import type { Span } from '../../../run/phases';
import { episodeAt } from '../../../run/walk/extents';
import type { Painter } from '../../../run/walk/painter';
import { lazyLane } from '../../../run/walk/lanes';
import { extentOf, type Lane, type Tone, type ViewData } from '../../../run/walk/walk';
import { MAC_KERNEL } from '../mac-kernel';

/** Every call of the kernel, in order. */
export const macsOf = oncePer(({ result }: RecordedRun): readonly Span[] =>
  result.spans.filter(({ phase }) => phase.symbol === MAC_KERNEL.symbol),
);

/** A view that is asked for between MACs shows the last one, or else the first, at rest. */
export function paintingMacs<Data extends ViewData>(
  paint: (run: RecordedRun, macIndex: number, cycle: number) => Data,
): Pick<Painter<Data>, 'episodes' | 'tellsInstructions' | 'paint'> {
  return {
    episodes: (run) => macsOf(run).map(extentOf),
    tellsInstructions: true,
    paint(run, cycle) {
      const { current, now } = episodeAt(macsOf(run).map(extentOf), cycle);
      return paint(run, current, now);
    },
  };
}

/** A grain stops at these probes, and where each MAC starts and ends. */
export function stopsAtProbes(run: RecordedRun, ...probes: string[]): (readonly number[])[] {
  const edges = macsOf(run).flatMap(({ startCycle, endCycle }) => [startCycle, endCycle]);
  return [edges, ...probes.map((name) => run.events.named(name).cycles)];
}

export function constantOf(probe: Probe, field: string): number {
  return probe.fields.get(field)?.[0].offset ?? 0;
}

/** The accumulator that each line of Algorithm 1's main loop works on. */
const LINES_OF_TONE: readonly (readonly [Tone, readonly number[]])[] = [
  ['z0', [8, 12, 18, 20, 22, 23]],
  ['z1', [9, 16, 21, 24, 25]],
  ['z2', [4, 10, 17]],
];

export function toneOfLine(line: number): Tone {
  return LINES_OF_TONE.find(([, lines]) => lines.includes(line))?.[0] ?? 'arithmetic';
}

export function lineLane(run: RecordedRun, tone: (line: number) => Tone): Lane {
  const { cycles, probes } = run.events.named('line');
  const macEnds = macsOf(run).map(({ endCycle }) => endCycle);
  return lazyLane('Algorithm lines', cycles, (i) => {
    const line = constantOf(probes[i], 'line');
    const end = Math.min(
      cycles.at(i + 1) ?? Infinity,
      firstAbove(macEnds, cycles[i]) ?? run.result.cycles,
    );
    return { start: cycles[i], end, label: `Line ${line}`, tone: tone(line) };
  });
}

/** A word product lasts until the next one, or until its loop ends at a `loopEnd` probe. */
export function wordProductLane(run: RecordedRun, loopEnd: string): Lane {
  const { cycles, probes } = run.events.named('word-product');
  const loopEnds = run.events.named(loopEnd).cycles;
  return lazyLane('Word products', cycles, (i) => ({
    start: cycles[i],
    end: Math.min(
      cycles.at(i + 1) ?? Infinity,
      firstAbove(loopEnds, cycles[i]) ?? run.result.cycles,
    ),
    label: 'Word product',
    tone: toneOfLine(constantOf(probes[i], 'line')),
  }));
}
