/** The Keccak view at a cycle: the chip's readings, with the model's states where it has none. */
import { recordOf } from '../../../base/collections';
import { countUp, sum } from '../../../base/numbers';
import type { RecordedRun } from '../../../run/history/recording';
import { endsOf, episodeAt, lengthOf } from '../../../run/walk/extents';
import type { Extent } from '../../../run/walk/walk';
import { LANE_BYTES, LETTERS, ROUNDS, stageBefore, STEPS, type Stage } from '../model';
import { costsOf } from './costs';
import type { KeccakData, ShownState, SliceData } from './data';
import { stepsIn } from './names';
import { permutationsOf, type Permutation } from './permutations';
import { firstDifference, permutationRecord, roundRecord, type RoundRecord } from './record';
import * as say from './sentence';

const NO_READINGS: RoundRecord = { held: {}, slices: [], memoryCycles: [], difference: undefined };

function recordAt(run: RecordedRun, permutation: Permutation, index: number): RoundRecord {
  const round = index < 0 ? undefined : permutation.rounds.at(index);
  return round ? roundRecord(round, permutation, run) : NO_READINGS;
}

/** One round's end is the next one's start, so either may have been read. */
function stateOf(
  run: RecordedRun,
  permutation: Permutation,
  round: number,
  stage: Stage,
): Omit<ShownState, 'title'> {
  const { input, output, model } = permutationRecord(permutation, run);
  if (stage === 'start' && round === 0) return { lanes: input, source: 'memory' };
  if (stage === 'iota' && round === ROUNDS - 1) return { lanes: output, source: 'memory' };
  const held = (index: number): RoundRecord['held'] => recordAt(run, permutation, index).held;
  return (
    held(round)[stage] ??
    (stage === 'start' ? held(round - 1).iota : undefined) ??
    (stage === 'iota' ? held(round + 1).start : undefined) ?? {
      lanes: model[round][stage],
      source: 'model',
    }
  );
}

function unknownIn({ rounds }: Permutation, { held }: RoundRecord): string | undefined {
  if (rounds.length === 0) {
    return 'No probe marks the 24 rounds of this kernel. Only its input and output are read from the chip.';
  }
  if (Object.keys(held).length === 0) {
    return 'The probes do not say where this kernel keeps the state, so the model fills in its rounds.';
  }
  return rounds[0].stretches.length === 0
    ? 'No probe lies between the steps of this kernel, so only whole rounds are read and timed. The last is timed up to the return.'
    : undefined;
}

function sliceAt({ slices }: RoundRecord, now: number): SliceData | undefined {
  const reading = slices.findLast(({ stretch }) => stretch.start < now) ?? slices.at(0);
  if (!reading) return undefined;
  const { index, cycle, after, bytes } = reading;
  const starts = countUp(LANE_BYTES).map(
    (j) => slices.find((each) => each.index === j)?.cycle ?? cycle,
  );
  return { index, cycle, after, bytes, starts };
}

/** A stretch counts its end as its own, since that is where its results are read. */
function during<Item extends Extent>(items: readonly Item[], now: number): Item | undefined {
  return items.find(({ start, end }) => start < now && now <= end);
}

/** Between permutations it shows the last one, or else the first, at rest. The run must have one. */
export function keccakOnChip(run: RecordedRun, cycle: number): KeccakData {
  const permutations = permutationsOf(run);
  const { current: onShow, now } = episodeAt(permutations, cycle);
  const permutation = permutations[onShow];
  const { start, end, rounds, interleaved, opening, closing } = permutation;
  const whole = permutationRecord(permutation, run);
  const isOver = now > (rounds.at(-1)?.end ?? end) || now === end;
  const current = isOver ? undefined : during(rounds, now);
  const index = current?.index ?? (isOver ? ROUNDS - 1 : 0);
  const round = rounds.at(index);
  const record = recordAt(run, permutation, index);
  const stretch = during([...opening, ...(current?.stretches ?? []), ...closing], now);

  const titled = (title: string, at: number, stage: Stage): ShownState => ({
    title,
    ...stateOf(run, permutation, at, stage),
  });
  const states = recordOf(['start', ...STEPS] as const, (stage) =>
    titled(
      stage === 'start' ? `Before round ${index + 1}` : `After ${LETTERS[stage]}`,
      index,
      stage,
    ),
  );
  const slice = sliceAt(record, now);
  const moment = { permutation, whole, now, states };

  type Focus = Pick<KeccakData, 'sentence' | 'stage' | 'shown' | 'steps' | 'inSlice'>;
  const focus = (): Focus => {
    const plain = { steps: [], inSlice: false };
    const steps = stepsIn(stretch?.did ?? []);
    if (stretch && steps.length > 0 && !(interleaved && current)) {
      const stages = [stageBefore(steps[0]), ...steps];
      const shown = stages.map((stage) => states[stage]);
      const sentence = say.stepSentence(moment, index, stretch);
      return { ...plain, sentence, steps, shown, stage: steps[steps.length - 1] };
    }
    if (!current) {
      const shown = [titled('Input', 0, 'start')];
      if (!isOver) return { ...plain, sentence: say.opening(moment), shown, stage: 'start' };
      shown.push(titled('Output', ROUNDS - 1, 'iota'));
      return { ...plain, sentence: say.closing(moment), shown, stage: 'iota' };
    }
    const hasNext = interleaved && index < ROUNDS - 1;
    const shown = [
      interleaved ? titled(`After θ of round ${index + 1}`, index, 'theta') : states.start,
      hasNext
        ? titled(`After θ of round ${index + 2}`, index + 1, 'theta')
        : titled(`After round ${index + 1}`, index, 'iota'),
    ];
    if (!stretch || stretch.did.length === 0 || now === current.end) {
      const inSlice = now < (current.stretches.findLast(({ did }) => did.length > 0)?.end ?? 0);
      const sentence = say.roundSentence(moment, current, shown);
      return { ...plain, sentence, shown, stage: 'iota', inSlice: inSlice && slice !== undefined };
    }
    const sentence = say.sliceSentence(moment, index, stretch, slice);
    const inSlice = slice !== undefined && stretch.slice !== undefined;
    return { ...plain, sentence, shown, stage: 'iota', inSlice };
  };

  const conversions = [...opening, ...closing].filter(({ did }) => did.includes('interleave'));
  const running = current && now < current.end ? stretch : undefined;
  return {
    ...focus(),
    permutation: { start, end, index: permutation.index, count: permutations.length },
    input: whole.input,
    round: index,
    roundEnds: endsOf(rounds),
    states,
    total: round && { cycles: lengthOf(round), memoryCycles: sum(record.memoryCycles) },
    costs: round ? costsOf(round, record.memoryCycles, running) : [],
    slice,
    conversionCycles: sum(conversions.map(lengthOf)),
    difference:
      record.difference ??
      firstDifference(whole.output, whole.model[ROUNDS - 1].iota, 'of the output'),
    unknown: unknownIn(permutation, record),
  };
}
