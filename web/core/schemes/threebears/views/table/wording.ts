/** What the Table view says of a step: its title, its working and its sentence. */
import { formatChange, formatCount, formatList } from '../../../../base/format';
import { clamp } from '../../../../base/numbers';
import { lengthOf } from '../../../../run/walk/extents';
import { BLOCK_BYTES, inBlock, sliceOf } from '../../model/noise-table';
import { formatCombination } from '../products';
import { BASE_NAMES, type BlockLine, type TableData } from './data';
import type { ProductRecord, StepWork } from './record';
import type { Schedule } from './schedule';

type Telling = Pick<TableData, 'title' | 'lines' | 'sentence'>;

export function nameOfEntry(multiples: readonly number[]): string {
  return formatCombination(multiples, BASE_NAMES.slice(0, multiples.length));
}

function tellWork(work: StepWork, record: ProductRecord, isDone: boolean, cycles: string): Telling {
  const { entries, bases, digits, cost } = record;
  const names = BASE_NAMES.slice(0, bases.length);
  const made = (
    label: string,
    value: bigint,
    owner: BlockLine['owner'] = 'product',
  ): BlockLine => ({
    label,
    owner,
    value: isDone ? value : undefined,
  });
  switch (work.kind) {
    case 'product':
      return {
        title: `Make ${formatList(names)} from a`,
        lines: [
          { label: 'a, low bytes', owner: 'a', value: inBlock(record.a) },
          ...names.map((name, i) => made(name, inBlock(bases[i]), 'a')),
        ],
        sentence: `The product starts by making ${formatList(names)}, which are a shifted to the places of the ${bases.length} parts of s, and by listing the entry that each of ${digits.length / bases.length} terms will pick: ${cycles}.`,
      };
    case 'columns': {
      const range = `${work.column} to ${work.column + BLOCK_BYTES - 1}`;
      const ones = entries.findIndex(({ multiples }) => multiples.every((each) => each === 1));
      return {
        title: `Make bytes ${range} of the table`,
        lines: [
          ...names.map((label, i): BlockLine => ({
            label,
            owner: 'a',
            value: sliceOf(bases[i], work.column),
          })),
          made(names.join(' + '), work.made[ones], 'a'),
        ],
        sentence: `All ${entries.length} entries gain their bytes ${range}, each by one addition or subtraction from a neighbour, in ${cycles}.`,
      };
    }
    case 'row': {
      const { term, entry, column } = work.pick;
      const { multiples } = entries[entry];
      const places = multiples.map((_, i) => term + (i * digits.length) / multiples.length);
      const [from, to] = [column, column + BLOCK_BYTES - 1].map((byte) =>
        clamp(byte, 0, cost.entryBytes - 1),
      );
      const name = nameOfEntry(multiples);
      return {
        title: `A row for block ${work.block} of the sum`,
        lines: [
          { label: 'Registers', owner: 'product', value: work.before },
          { label: `− (${name})`, owner: 'a', value: inBlock(work.before - work.after) },
          made('= Registers', work.after),
        ],
        sentence: `Digits ${formatList(places)} of the noise are ${formatList(multiples.map((digit) => formatChange(digit)))}, so they pick the entry ${name}, whose bytes ${from} to ${to} are subtracted from the registers in ${cycles}.`,
      };
    }
    case 'shift':
      return {
        title: `Shift block ${work.block} by two bits`,
        lines: [
          { label: 'Registers', owner: 'product', value: work.before },
          made('× 4', work.after),
        ],
        sentence: `The next digits start two bits lower in their bytes, so the registers are multiplied by 4 with two shifts, in ${cycles}.`,
      };
    case 'commit':
      return {
        title: `Add to block ${work.block} of the sum`,
        lines: [
          { label: 'The sum', owner: 'product', value: work.before },
          { label: '− Registers', owner: 'product', value: work.taken },
          made('= The sum', work.after),
        ],
        sentence: `The registers hold minus the total of their rows, so taking them from block ${work.block} of the sum adds those rows to it, in ${cycles}.`,
      };
  }
}

export function tell(
  schedule: Schedule,
  record: ProductRecord,
  index: number,
  now: number,
): Telling {
  const step = schedule.steps[index];
  const cycles = `${formatCount(lengthOf(step))} cycles`;
  const telling = tellWork(record.work[index], record, now >= step.end, cycles);
  if (now < schedule.end) return telling;
  const outcome = record.holds ? 'have added a ⋆ s' : 'have not added a ⋆ s';
  return {
    ...telling,
    sentence: `The product is done: ${formatCount(record.cost.rows)} rows from ${record.entries.length} entries ${outcome} to the sum, in ${formatCount(lengthOf(schedule))} cycles.`,
  };
}
