/** The Table view: Fast's multiples of a, and the digits of noise that pick from them. */
import type { RecordedRun } from '../../../../run/history/recording';
import { bareExtents, edgesOf, episodeAt } from '../../../../run/walk/extents';
import { laneFrom, laneOf } from '../../../../run/walk/lanes';
import type { Painter } from '../../../../run/walk/painter';
import type { Guide, Segment } from '../../../../run/walk/walk';
import { BLOCK_BYTES } from '../../model/noise-table';
import { TUNED_VIEWS } from '../tuned-entries';
import { stepIndexAt } from '../products';
import type { TableData } from './data';
import { recordOfProduct } from './record';
import { schedulesOf, STEP_PROBES, type StepKind, type TableStep } from './schedule';
import { nameOfEntry, tell } from './wording';

const LABELS: Readonly<Record<StepKind, string>> = {
  product: 'Make the bases',
  columns: 'Extend the table',
  row: 'Row',
  shift: 'Shift',
  commit: 'Add to the sum',
};

function paint(run: RecordedRun, cycle: number): TableData {
  const schedules = schedulesOf(run);
  const { current, now } = episodeAt(schedules, cycle);
  const schedule = schedules[current];
  const record = recordOfProduct(schedule, run);
  const index = stepIndexAt(schedule.steps, now);
  const work = record.work[index];
  const done = record.work.slice(0, index + Number(schedule.steps[index].end <= now));
  const columns = done.findLast((each) => each.kind === 'columns');

  const wrong = done.findIndex(({ holds }) => !holds);
  const disagreement =
    wrong >= 0
      ? `It first differs in “${tell(schedule, record, wrong, now).title}”.`
      : now === schedule.end && !record.holds
        ? 'The sum has not gained a ⋆ s.'
        : undefined;
  return {
    ...tell(schedule, record, index, now),
    products: bareExtents(schedules),
    current,
    disagreement,
    digits: record.digits,
    entries: record.entries.map((entry, i) => ({
      ...entry,
      name: nameOfEntry(entry.multiples),
      newest: columns && Number(columns.made[i] >> BigInt(8 * (BLOCK_BYTES - 1))),
    })),
    madeBytes: columns ? columns.column + BLOCK_BYTES : 0,
    pick: work.kind === 'row' ? work.pick : undefined,
    cost: record.cost,
  };
}

function segmentOf({ start, end, kind }: TableStep): Segment {
  const tone = kind === 'row' ? 'arithmetic' : kind === 'columns' ? 'z2' : 'other';
  return { start, end, label: LABELS[kind], tone };
}

/** The rows and shifts that lead up to a commit are one block's work. */
function blocksOf(steps: readonly TableStep[]): Segment[] {
  const blocks: Segment[] = [];
  for (const step of steps) {
    const { kind, end } = step;
    if (kind === 'product' || kind === 'columns') blocks.push(segmentOf(step));
    if (kind !== 'commit') continue;
    const start = blocks[blocks.length - 1].end;
    blocks.push({ start, end, label: 'Rows for a block', short: 'rows', tone: 'arithmetic' });
  }
  return blocks;
}

function guide(run: RecordedRun): Guide {
  const schedules = schedulesOf(run);
  const steps = schedules.flatMap((schedule) => schedule.steps);
  const blocks = blocksOf(steps);
  const starts = steps.map(({ start }) => start);
  const products = edgesOf(schedules);
  return {
    stops: { product: [products], block: [edgesOf(blocks)], row: [products, starts] },
    lanes: [laneOf('Blocks', blocks), laneFrom('Rows', steps, segmentOf)],
  };
}

export const TABLE_PAINTER: Painter<TableData> = {
  entry: TUNED_VIEWS.table,
  probes: [...STEP_PROBES, 'table-bases'],
  episodes: schedulesOf,
  paint,
  guide,
};
