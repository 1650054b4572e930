/** What each step of one of Fast's products did, read from the chip and compared with the model. */
import { toLittleEndian } from '../../../../base/bytes';
import { oncePer } from '../../../../base/memo';
import { numberAt, valuesAt, type RecordedRun } from '../../../../run/history/recording';
import { valueOfDigits } from '../../model/digits';
import { reduce, star } from '../../model/field';
import {
  basesOf,
  BLOCK_BYTES,
  BLOCK_STRIDE,
  columnOf,
  digitsOfWindows,
  entryDigits,
  entryOf,
  inBlock,
  sliceOf,
  termOfSlot,
  valueOfBlocks,
  windowingOf,
} from '../../model/noise-table';
import { addressOfField, bytesOfField, cyclesByKind, stackOfCall } from '../products';
import { BASE_NAMES, type RowPick, type TableCost } from './data';
import { STEP_KINDS, type Schedule, type TableStep } from './schedule';

/** A row's address, in the list of them. */
const ADDRESS_BYTES = 2;

export type StepWork = { readonly holds: boolean } & (
  | { readonly kind: 'product' }
  /** `made` has the new bytes of each entry. */
  | { readonly kind: 'columns'; readonly column: number; readonly made: readonly bigint[] }
  | (Change & { readonly kind: 'row'; readonly pick: RowPick })
  | (Change & { readonly kind: 'shift' })
  | (Change & { readonly kind: 'commit'; readonly taken: bigint })
);

/** To the registers, or for a commit to the sum. */
interface Change {
  /** Which block of the sum it is for. */
  readonly block: number;
  readonly before: bigint;
  readonly after: bigint;
}

export interface ProductRecord {
  readonly a: bigint;
  readonly bases: readonly bigint[];
  readonly digits: Int16Array;
  /** The multiples in each entry, and how many terms pick it. */
  readonly entries: readonly { readonly multiples: readonly number[]; readonly picks: number }[];
  /** One for each step. */
  readonly work: readonly StepWork[];
  /** Whether the sum gained a ⋆ s. */
  readonly holds: boolean;
  readonly cost: TableCost;
}

export const recordOfProduct = oncePer((schedule: Schedule, run: RecordedRun): ProductRecord => {
  const { steps } = schedule;
  const entry = steps[0].event;
  const memoryAt = (cycle: number, address: number, bytes = BLOCK_BYTES): bigint =>
    numberAt(run, cycle, address, bytes);

  const given = valuesAt(run, entry);
  const sumAt = addressOfField(run, entry, 'sum');
  const windows = toLittleEndian(given.windows, bytesOfField(entry, 'windows'));
  const windowing = windowingOf(windows.length);
  const multiples = entryDigits(windowing);

  const frame = valuesAt(run, schedule.bases);
  const [addressesAt, tableAt] = ['addresses', 'table'].map((field) =>
    addressOfField(run, schedule.bases, field),
  );
  const stride = Number(frame.stride);
  const bases = BASE_NAMES.slice(0, windowing.digits).map((name) => frame[name]);
  // The chip's bases need not be reduced, so the entries are made from them once they are checked.
  const table = multiples.map((each) => entryOf(each, bases));

  // A row's block is known only from the commit that follows it.
  const commits = steps.filter(({ kind }) => kind === 'commit');
  const targets = commits.map(({ event }) => addressOfField(run, event, 'target'));
  let visit = 0;

  const read = ({ kind, event, end }: TableStep): StepWork => {
    if (kind === 'product') {
      const holds = basesOf(given.a, windowing).every((base, i) => base === reduce(bases[i]));
      return { kind, holds };
    }
    const values = valuesAt(run, event);
    if (kind === 'columns') {
      const column = Number(values.column);
      const made = table.map((_, i) => memoryAt(end, tableAt + stride * i + column));
      const holds = made.every((bytes, i) => bytes === sliceOf(table[i], column));
      return { kind, column, made, holds };
    }
    const block = (targets[visit] - sumAt) / BLOCK_STRIDE;
    if (kind === 'commit') {
      const [before, taken] = [values.target, values.block];
      const after = memoryAt(end, targets[visit++]);
      return { kind, block, before, taken, after, holds: after === inBlock(before - taken) };
    }
    const before = values.block;
    const change = { block, before, after: memoryAt(end, addressOfField(run, event, 'block')) };
    if (kind === 'shift') return { kind, ...change, holds: change.after === inBlock(4n * before) };

    const slot = (Number(values.next) - addressesAt) / ADDRESS_BYTES - 1;
    const term = termOfSlot(slot, windowing);
    const column = columnOf(term, block);
    const picked = (Number(values.row) - tableAt - column) / stride;
    const holds =
      picked === windows[slot] && change.after === inBlock(before - sliceOf(table[picked], column));
    return { kind, ...change, pick: { term, entry: windows[slot], column }, holds };
  };
  const work = steps.map(read);

  const digits = digitsOfWindows(windows);
  const sumAfter = memoryAt(schedule.end, sumAt, bytesOfField(entry, 'sum'));
  const gained = valueOfBlocks(sumAfter) - valueOfBlocks(given.sum);
  return {
    a: given.a,
    bases,
    digits,
    entries: multiples.map((each, i) => ({
      multiples: each,
      picks: windows.filter((picked) => picked === i).length,
    })),
    work,
    holds: reduce(gained) === star(given.a, valueOfDigits(digits)),
    cost: {
      cycles: cyclesByKind(STEP_KINDS, steps),
      rows: steps.filter(({ kind }) => kind === 'row').length,
      stackBytes: stackOfCall(run, schedule),
      tableBytes: bytesOfField(schedule.bases, 'table'),
      entryBytes: bytesOfField(entry, 'a'),
      keptBytes: stride,
    },
  };
});
