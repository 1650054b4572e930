/** What the Stream view says. */
import { formatChange, formatCount, hexDigits } from '../../../../base/format';
import { lengthOf } from '../../../../run/walk/extents';
import { DIGITS, ELEMENT_BYTES } from '../../model/field';
import { CHUNK_BYTES, CHUNKS } from '../../model/stream-rows';
import type { Range } from './data';
import type { ProductRecord, RowRecord } from './record';
import type { Schedule } from './schedule';

export function describeSource({ source, sourceBuffer }: ProductRecord): string {
  switch (source) {
    case 'sponge':
      return 'a matrix entry, squeezed from the hash';
    case 'noise':
      return 'other noise, sampled from the hash';
    case 'negated-noise':
      return 'other noise, sampled from the hash and negated';
    case 'ram':
      return `a number read from ${sourceBuffer ? `the caller’s ${sourceBuffer}` : 'RAM'}`;
    case 'eeprom':
      return 'part of the public key, read from EEPROM';
  }
}

function describeChunk({ chunk, digits }: RowRecord): string {
  if (!digits) return `the ten bytes 0x${hexDigits(chunk, 2 * CHUNK_BYTES)}`;
  return `the eight digits ${Array.from(digits.toReversed(), (digit) => formatChange(digit)).join(', ')}`;
}

export function sentenceAt(
  schedule: Schedule,
  record: ProductRecord,
  { row, meeting }: { row: number; meeting: Range | undefined },
  now: number,
): string {
  const { start, end } = schedule.rows[row];
  const name = `Row ${row + 1} of ${CHUNKS}`;
  const chunk = describeChunk(record.rows[row]);
  if (now === schedule.start) {
    return `A product starts: the stream is ${describeSource(record)}, and its ${CHUNKS} chunks will each meet ${DIGITS} digits of noise that are packed in ${record.packed.length} bytes.`;
  }
  if (now === schedule.end) {
    return `The product is done, in ${formatCount(lengthOf(schedule))} cycles: the sum has ${record.holds ? '' : 'not '}gained the stream ⋆ the noise, with no copy of either ${ELEMENT_BYTES}-byte factor.`;
  }
  if (now > end) {
    return `All ${CHUNKS} rows are done, so the sum takes in the carries that they left and is multiplied by λ again, in ${formatCount(schedule.end - end)} cycles.`;
  }
  if (now === end) {
    return `${name} is done: ${chunk} have met all ${DIGITS} digits in ${formatCount(end - start)} cycles, and the next chunk can take their place.`;
  }
  if (!meeting) {
    const waited = start - (schedule.rows[row - 1]?.end ?? schedule.start);
    const first = row === 0 ? 'the sum to be multiplied by λ, and for the first' : 'the next';
    return `${name} waits ${formatCount(waited)} cycles for ${first} chunk of the stream, which is ${describeSource(record)}.`;
  }
  return `${name}: ${chunk} meet digits ${meeting.from} to ${meeting.to - 1}, which are unpacked as they are needed, and the products go into the sum.`;
}
