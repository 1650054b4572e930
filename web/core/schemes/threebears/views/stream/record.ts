/** What each row of one of Tiny's products did, read from the chip and compared with the model. */
import { toLittleEndian } from '../../../../base/bytes';
import { oncePer } from '../../../../base/memo';
import type { FrameVariable } from '../../../../program/debug/locals';
import { holds } from '../../../../program/layout';
import { readProbe, type Probe, type ProbeValues } from '../../../../program/probes';
import { numberAt, sramAt, valuesAt, type RecordedRun } from '../../../../run/history/recording';
import { argumentsIn, FIRST_ARGUMENT_REGISTER } from '../../../../run/passing';
import { valueOfDigits } from '../../model/digits';
import { ELEMENT_BYTES, LAMBDA, reduce, star } from '../../model/field';
import { fromDigits } from '../../model/shape';
import {
  CHUNK_BITS,
  chunkDigits,
  isRightRow,
  unpackDigits,
  type RowState,
} from '../../model/stream-rows';
import { bytesOfField } from '../products';
import { layoutOf } from './ram';
import type { Row, Schedule } from './schedule';

/** Where avr-gcc passes a function's second pointer, and the bytes that it takes with the first. */
const [SECOND_ARGUMENT, ARGUMENTS_BYTES] = [FIRST_ARGUMENT_REGISTER - 2, 4];

/** In the order of firmware/threebears/tiny/stream.h. */
const SOURCES = ['sponge', 'noise', 'negated-noise', 'ram', 'eeprom'] as const;

export interface RowRecord {
  readonly chunk: bigint;
  /** Set in a stream of noise. `chunk` is then the number that they spell. */
  readonly digits: Int16Array | undefined;
  readonly holds: boolean;
}

export interface ProductRecord {
  readonly source: (typeof SOURCES)[number];
  /** The caller's buffers that the stream is read from and that the sum lies in, if any. */
  readonly sourceBuffer: string | undefined;
  readonly sumBuffer: string | undefined;
  readonly sumAt: number;
  readonly packed: Uint8Array;
  readonly digits: Int16Array;
  readonly rows: readonly RowRecord[];
  /** Whether the sum gained the whole stream ⋆ the noise. */
  readonly holds: boolean;
}

function stateOf({ sum, middle, top, division }: ProbeValues): RowState {
  return { sum: sum + middle * LAMBDA + top * LAMBDA ** 2n, divisionCarry: division };
}

/** A probe of a call's arguments, read when the call has ended and has lost its pointers. */
function readAfter(probe: Probe, pointers: Uint8Array, data: Uint8Array): ProbeValues {
  const restored = data.slice();
  restored.set(pointers, SECOND_ARGUMENT);
  return readProbe(probe, restored);
}

function readRow(run: RecordedRun, { entry, end }: Row, noise: bigint): RowRecord {
  const before = valuesAt(run, entry);
  const pointers = sramAt(run, entry.cycle, SECOND_ARGUMENT, ARGUMENTS_BYTES);
  const after = readAfter(entry.probe, pointers, run.history.dataAt(end));
  const digits = before.of_noise ? chunkDigits(before.chunk) : undefined;
  const chunk = digits ? valueOfDigits(digits) : before.chunk;
  const isRight = isRightRow(stateOf(before), stateOf(after), { chunk, noise, biased: !digits });
  return { chunk, digits, holds: isRight && after.packed === before.packed };
}

export const recordOfProduct = oncePer((schedule: Schedule, run: RecordedRun): ProductRecord => {
  const { history, buffers } = run;
  const { workspace = [], sum = [] } = layoutOf(history.program) ?? {};
  const [sumRecordAt, workspaceAt] = argumentsIn(history.dataAt(schedule.start));
  const memberAt = (cycle: number, base: number, { offset, bytes }: FrameVariable): bigint =>
    numberAt(run, cycle, base + offset, bytes);
  const bufferAt = (address: bigint | number): string | undefined =>
    buffers.find((buffer) => holds(buffer, Number(address)))?.name;

  const [sourceCode, next] = workspace
    .slice(0, 2)
    .map((each) => memberAt(schedule.start, workspaceAt, each));
  const [bytes, top] = sum;
  const sumAt = Number(memberAt(schedule.start, sumRecordAt, bytes));
  const sumAtCycle = (cycle: number): bigint =>
    numberAt(run, cycle, sumAt, ELEMENT_BYTES) +
    BigInt.asIntN(8, memberAt(cycle, sumRecordAt, top)) * LAMBDA ** 2n;

  const before = sumAtCycle(schedule.start);
  const { entry } = schedule.rows[0];
  const packed = toLittleEndian(valuesAt(run, entry).packed, bytesOfField(entry, 'packed'));
  const digits = unpackDigits(packed);
  const noise = valueOfDigits(digits);
  const rows = schedule.rows.map((row) => readRow(run, row, noise));
  const stream = fromDigits(
    rows.map(({ chunk }) => chunk),
    1n << BigInt(CHUNK_BITS),
  );
  const source = SOURCES[Number(sourceCode)];
  return {
    source,
    sourceBuffer: source === 'ram' ? bufferAt(next) : undefined,
    sumBuffer: bufferAt(sumAt),
    sumAt,
    packed,
    digits,
    rows,
    holds: reduce(sumAtCycle(schedule.end) - before) === star(stream, noise),
  };
});
