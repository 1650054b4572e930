/** When each permutation of a recorded run, its rounds and their steps happened. */
import { oncePer } from '../../../base/memo';
import type { Probe } from '../../../program/probes';
import type { RecordedRun } from '../../../run/history/recording';
import { extentOf, type Extent } from '../../../run/walk/walk';
import { KECCAK_LANES_PHASE, KECCAK_PHASE } from '../kernel';
import { ROUNDS } from '../model';
import { interleaves, noteOf, ROUND_PROBE, STEP_PROBE, type StepNote } from '../readings';

/** The work between two probes. */
export interface Stretch extends Extent, StepNote {
  /** The step's probe at its end, if there is one. */
  readonly probe?: Probe;
}

export interface Round extends Extent {
  readonly index: number;
  readonly probe: Probe;
  /** They cover it. Empty if the kernel has no probes between its steps. */
  readonly stretches: readonly Stretch[];
}

export interface Permutation extends Extent {
  readonly index: number;
  readonly interleaved: boolean;
  /** Whether it was entered as `keccak_f1600_lanes`, which is told how many lanes to convert. */
  readonly countsLanes: boolean;
  /** Empty unless the kernel passed its round's probe 24 times. */
  readonly rounds: readonly Round[];
  /** What an interleaving kernel does before its first round, and after its last. */
  readonly opening: readonly Stretch[];
  readonly closing: readonly Stretch[];
}

function stretchesIn(
  { events }: RecordedRun,
  { start, end }: Extent,
  lastly: StepNote['did'] = [],
): Stretch[] {
  const stretches: Stretch[] = [];
  let from = start;
  for (const { probe, cycle } of events.named(STEP_PROBE).between(start, end)) {
    const { did, slice } = noteOf(probe);
    if (cycle > from) stretches.push({ start: from, end: cycle, did, slice, probe });
    from = cycle;
  }
  if (from < end) stretches.push({ start: from, end, did: lastly, slice: undefined });
  return stretches;
}

function roundsIn(run: RecordedRun, { start, end }: Extent): Round[] {
  const starts = run.events.named(ROUND_PROBE).between(start - 1, end);
  if (starts.length !== ROUNDS) return [];
  const lastStep = run.events.named(STEP_PROBE).lastUpTo(end)?.cycle ?? 0;
  const lastEnd = lastStep > starts[ROUNDS - 1].cycle ? lastStep : end;
  return starts.map(({ probe, cycle }, index) => {
    const extent = { start: cycle, end: starts.at(index + 1)?.cycle ?? lastEnd };
    // The last round jumps over θ, to the very address of θ's probe.
    const skipsTheta = interleaves(probe) && index === ROUNDS - 1;
    const stretches = stretchesIn(run, extent).map((each) =>
      skipsTheta && each.did.includes('theta') ? { ...each, did: [], probe: undefined } : each,
    );
    const hasSteps = stretches.some(({ did }) => did.length > 0);
    return { ...extent, index, probe, stretches: hasSteps ? stretches : [] };
  });
}

function callsOf({ result }: RecordedRun): (Extent & { countsLanes: boolean })[] {
  if (result.op === 'keccak') return [{ start: 0, end: result.cycles, countsLanes: false }];
  return result.spans
    .filter(({ phase }) => [KECCAK_PHASE.symbol, KECCAK_LANES_PHASE.symbol].includes(phase.symbol))
    .map((span) => ({
      ...extentOf(span),
      countsLanes: span.phase.symbol === KECCAK_LANES_PHASE.symbol,
    }));
}

export const permutationsOf = oncePer((run: RecordedRun): readonly Permutation[] =>
  callsOf(run).map((call, index) => {
    const rounds = roundsIn(run, call);
    const interleaved = rounds.length > 0 && interleaves(rounds[0].probe);
    const around = (start: number, end: number, lastly: 'theta' | 'interleave'): Stretch[] =>
      stretchesIn(run, { start, end }, [lastly]);
    return {
      ...call,
      index,
      interleaved,
      rounds,
      opening: interleaved ? around(call.start, rounds[0].start, 'theta') : [],
      closing: interleaved ? around(rounds[ROUNDS - 1].end, call.end, 'interleave') : [],
    };
  }),
);
