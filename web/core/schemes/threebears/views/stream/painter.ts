/** The Stream view: Tiny's stream meeting packed noise, and every byte of its RAM. */
import { sum } from '../../../../base/numbers';
import { countUpTo } from '../../../../base/search';
import { numberAt, valuesAt, type RecordedRun } from '../../../../run/history/recording';
import { keyStorageOf } from '../../../../run/kem/key-storage';
import { bareExtents, edgesOf, endsOf, episodeAt, lengthOf } from '../../../../run/walk/extents';
import { laneFrom } from '../../../../run/walk/lanes';
import type { Painter } from '../../../../run/walk/painter';
import type { Guide } from '../../../../run/walk/walk';
import { permutationsIn } from '../../../protocol/sponge';
import { DIGIT_BITS, DIGITS, ELEMENT_BYTES } from '../../model/field';
import { CHUNK_BYTES, CHUNKS } from '../../model/stream-rows';
import { TUNED_VIEWS } from '../tuned-entries';
import { stepIndexAt } from '../products';
import type { Range, StreamData } from './data';
import { deepestOf, layoutOf, ramAt } from './ram';
import { recordOfProduct } from './record';
import { schedulesOf, stretchesOf, type Row, type Schedule } from './schedule';
import { describeSource, sentenceAt } from './wording';

/** A column is stored a chunk lower than it was loaded, so the walk is that far past what it stores. */
function meetingAt(run: RecordedRun, row: Row, sumAt: number, now: number): Range {
  const digitsBy = (mark: number): number => {
    const event = row.marks.at(mark);
    if (!event) return DIGITS;
    const columns = Number(valuesAt(run, event).next_stored) - sumAt + CHUNK_BYTES;
    return Math.ceil((8 * columns) / DIGIT_BITS);
  };
  const stretch = stepIndexAt(stretchesOf(row), now);
  return { from: stretch === 0 ? 0 : digitsBy(stretch - 1), to: digitsBy(stretch) };
}

function cyclesOf(run: RecordedRun, schedule: Schedule): StreamData['cycles'] {
  const [rows, hashing] = [schedule.rows, permutationsIn(run, schedule)].map((each) =>
    sum(each.map(lengthOf)),
  );
  return { rows, hashing, rest: lengthOf(schedule) - rows - hashing };
}

/** The RAM is the cursor's own, even where the product on show is at rest. */
function paint(run: RecordedRun, cycle: number): StreamData {
  const schedules = schedulesOf(run);
  const { current, now } = episodeAt(schedules, cycle);
  const schedule = schedules[current];
  const record = recordOfProduct(schedule, run);
  const { packed, digits, sumAt, sumBuffer } = record;
  const row = Math.min(
    CHUNKS - 1,
    countUpTo(CHUNKS, (i) => schedule.rows[i].end, now - 1),
  );
  const { start, end } = schedule.rows[row];
  const isRunning = start <= now && now <= end;
  const meeting = isRunning ? meetingAt(run, schedule.rows[row], sumAt, now) : undefined;
  const chunk = isRunning ? record.rows[row].chunk : undefined;

  const wrong = record.rows.findIndex(({ holds }, i) => !holds && schedule.rows[i].end <= now);
  const disagreement =
    wrong >= 0
      ? `It first differs in row ${wrong + 1}.`
      : now === schedule.end && !record.holds
        ? 'The sum has not gained the stream ⋆ the noise.'
        : undefined;
  const deepest = deepestOf(run);
  return {
    sentence: sentenceAt(schedule, record, { row, meeting }, now),
    products: bareExtents(schedules),
    current,
    disagreement,
    source: describeSource(record),
    ...{ row, chunk, packed, digits, meeting },
    sum: numberAt(run, now, sumAt, ELEMENT_BYTES),
    sumBuffer,
    ram: {
      now: ramAt(run, cycle),
      deepest: deepest.runs,
      deepestCycle: deepest.cycle,
      buffers: run.buffers.map(({ name, bytes }) => ({ name, bytes })),
    },
    cycles: cyclesOf(run, schedule),
    operation: {
      scheme: run.firmware.host.scheme.name,
      name: run.result.op,
      cycles: run.result.cycles,
      keyStorage: keyStorageOf(run.history.program, run.firmware.host.scheme, run.result.op),
    },
  };
}

/** The rows themselves are phases, so they have a lane already. */
function guide(run: RecordedRun): Guide {
  const schedules = schedulesOf(run);
  const rows = schedules.flatMap((schedule) => schedule.rows);
  const stretches = rows.flatMap(stretchesOf);
  const products = edgesOf(schedules);
  return {
    stops: {
      product: [products],
      row: [products, endsOf(rows)],
      digits: [products, endsOf(stretches)],
    },
    lanes: [
      laneFrom('Digits', stretches, () => ({
        label: 'Unpack and multiply',
        short: 'digits',
        tone: 'arithmetic',
      })),
    ],
  };
}

export const STREAM_PAINTER: Painter<StreamData> = {
  entry: TUNED_VIEWS.stream,
  probes: ['stream-row', 'stream-columns'],
  understands: ({ history }) => layoutOf(history.program) !== undefined,
  episodes: schedulesOf,
  paint,
  guide,
};
