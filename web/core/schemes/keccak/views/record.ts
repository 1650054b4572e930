/** All that the chip shows of a permutation and of one round, beside what the model expects. */
import { oncePer } from '../../../base/memo';
import { countUp } from '../../../base/numbers';
import { returnAddressBytes } from '../../../program/chips';
import { decode } from '../../../program/opcodes';
import type { History } from '../../../run/history/history';
import type { RecordedRun } from '../../../run/history/recording';
import { argumentsIn } from '../../../run/passing';
import {
  byteBeforeRho,
  columnParities,
  interleavedByte,
  LANE_BYTES,
  LANES,
  lanesOf,
  LETTERS,
  MOVED_FROM,
  roundsFrom,
  transposed,
  type Lanes,
  type RoundStates,
  type Stage,
  type Step,
} from '../model';
import {
  convertsLanes,
  probedState,
  SliceReader,
  stateAtRound,
  trueByte,
  type HeldByte,
} from '../readings';
import type { SliceData, Source } from './data';
import { nameOfLane, stepsIn } from './names';
import type { Permutation, Round, Stretch } from './permutations';

export interface PermutationRecord {
  readonly input: Lanes;
  readonly output: Lanes;
  /** How many lanes were converted on the way in, and on the way out. */
  readonly converted: readonly [number, number];
  readonly model: readonly RoundStates[];
  readonly callerSp: number;
}

/** The arguments are where avr-gcc passes them; keccak/fast.h has the counts of lanes. */
export const permutationRecord = oncePer(
  (permutation: Permutation, run: RecordedRun): PermutationRecord => {
    const { history } = run;
    const [address, lanesIn, lanesOut] = argumentsIn(history.dataAt(permutation.start));
    const counted =
      permutation.countsLanes && (permutation.interleaved || convertsLanes(run.firmware.program));
    const converted = counted
      ? ([lanesIn & 0xff, lanesOut & 0xff] as const)
      : ([LANES, LANES] as const);
    const callerSp = history.machine.cpu.SP + returnAddressBytes(history.program.chip);
    const [input, output] = [permutation.start, permutation.end].map((cycle, i) =>
      lanesOf(history.dataAt(cycle).subarray(address)).map((lane, n) =>
        n < converted[i] ? lane : transposed(lane),
      ),
    );
    return { input, output, converted, callerSp, model: roundsFrom(input) };
  },
);

interface SliceReading extends Omit<SliceData, 'starts'> {
  readonly stretch: Stretch;
}

export interface RoundRecord {
  /** The stages that were read from the chip. */
  readonly held: Partial<Record<Stage, { lanes: Lanes; source: Source }>>;
  readonly slices: readonly SliceReading[];
  /** For each stretch, or for the whole round if it has none. */
  readonly memoryCycles: readonly number[];
  readonly difference: string | undefined;
}

const MEMORY_ACCESS = /^(ld[ds]?|st[ds]?|push|pop|e?lpm)$/;

/** Replays from where the history stands. */
function memoryCyclesUntil(history: History, end: number): number {
  const { cpu } = history.machine;
  let cycles = 0;
  while (cpu.cycles < end) {
    const [start, mnemonic] = [cpu.cycles, decode(cpu.progMem[cpu.pc])?.mnemonic ?? ''];
    const taken = history.seek(start + 1) - start;
    if (MEMORY_ACCESS.test(mnemonic)) cycles += taken;
  }
  return cycles;
}

/** In a slice, θ is the next round's, and comes last. π may be done before ρ, by the loads. */
function lastDone({ did }: Stretch): SliceData['after'] {
  return (['theta', 'iota', 'chi', 'rho'] as const).find((step) => did.includes(step)) ?? 'load';
}

function expectedSlice(
  { index: j, after }: SliceReading,
  now: RoundStates,
  next: RoundStates | undefined,
): number[] {
  if (after === 'load') {
    return MOVED_FROM.map((n) => interleavedByte(now.theta[n], byteBeforeRho(n, j)));
  }
  const slice = (lanes: Lanes): number[] => lanes.map((lane) => interleavedByte(lane, j));
  if (after !== 'theta') return slice(now[after === 'rho' ? 'pi' : after]);
  if (j > 0 && next) return slice(next.theta);
  // Slice 0 has only the half of θ that needs no other slice.
  const parities = columnParities(now.iota);
  return slice(now.iota.map((lane, n) => lane ^ parities[(n + 4) % 5]));
}

/** Only these slices have bits of the round constants. */
const IOTA_SLICES = [0, 1, 3, 7];

function piecedTogether(slices: readonly SliceReading[], step: Step): Lanes | undefined {
  const parts = countUp(LANE_BYTES).map((j): readonly HeldByte[] | undefined => {
    const wanted = step === 'iota' && !IOTA_SLICES.includes(j) ? 'chi' : step;
    return slices.find(({ index, after }) => index === j && after === wanted)?.bytes;
  });
  if (!parts.every((part) => part !== undefined)) return undefined;
  const bytes = countUp(LANES).flatMap((n) => parts.map((part) => trueByte(part[n])));
  return lanesOf(Uint8Array.from(bytes)).map(transposed);
}

/** Names the first lane in which they differ. */
export function firstDifference<Value>(
  read: readonly Value[],
  expected: readonly Value[],
  when: string,
): string | undefined {
  const lane = read.findIndex((value, n) => value !== expected[n]);
  return lane < 0 ? undefined : `${nameOfLane(lane)} ${when}`;
}

export const roundRecord = oncePer(
  (round: Round, permutation: Permutation, run: RecordedRun): RoundRecord => {
    const { history } = run;
    const { model, callerSp } = permutationRecord(permutation, run);
    const [now, next] = [model[round.index], model.at(round.index + 1)];
    const held: RoundRecord['held'] = {};
    const slices: SliceReading[] = [];
    const differences: (string | undefined)[] = [];
    const hold = (stage: Stage, lanes: Lanes | undefined, source: Source): void => {
      if (!lanes) return;
      held[stage] = { lanes, source };
      const when = stage === 'start' ? 'as the round starts' : `after ${LETTERS[stage]}`;
      differences.push(firstDifference(lanes, now[stage], when));
    };

    const data = history.dataAt(round.start);
    const first = stateAtRound(history.program, round.probe, data, callerSp);
    hold(permutation.interleaved ? 'theta' : 'start', first, 'memory');
    const reader = new SliceReader();
    const memoryCycles = round.stretches.map((stretch) => {
      const { probe, end, slice, did } = stretch;
      const cycles = memoryCyclesUntil(history, end);
      const step = stepsIn(did).at(-1);
      if (probe && step) hold(step, probedState(probe, history.dataAt(end)), 'memory');
      const bytes = probe && reader.read(probe, history.dataAt(end));
      if (bytes && slice !== undefined) {
        const reading = { index: slice, cycle: end, after: lastDone(stretch), bytes, stretch };
        const expected = expectedSlice(reading, now, next);
        differences.push(firstDifference(bytes.map(trueByte), expected, `in slice ${slice}`));
        slices.push(reading);
      }
      return cycles;
    });
    if (memoryCycles.length === 0) memoryCycles.push(memoryCyclesUntil(history, round.end));
    hold('pi', piecedTogether(slices, 'rho'), 'slices');
    for (const step of ['chi', 'iota'] as const) hold(step, piecedTogether(slices, step), 'slices');
    return { held, slices, memoryCycles, difference: differences.find(Boolean) };
  },
);
