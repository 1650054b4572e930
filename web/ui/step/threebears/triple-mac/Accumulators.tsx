import type { ReactNode } from 'react';
import { LINE } from '../../../../core/schemes/threebears/model/algorithm1';
import type {
  AccumulatorByte,
  TripleMacData,
} from '../../../../core/schemes/threebears/views/triple-mac/data';
import {
  formatBytes,
  formatExact,
} from '../../../../core/schemes/threebears/views/triple-mac/notation';
import { meaningOf } from '../../../parts/glossary';
import { Term } from '../../../parts/Hint';
import { Agreement } from '../../Agreement';
import { Amount } from './Maths';

const IDLE_BYTES =
  'A loop needs only nine of the ten bytes, so the tenth is left out. Before and after the MAC none is in use.';

/** What each holds, and where that goes. */
const WHILE_SUMMING = [
  ['the × 1 part', 'to r’s low half'],
  ['the × λ part', 'to r’s high half'],
  ['the × λ² part', 'to both halves'],
];
const WHILE_REDUCING = [
  ['low overflow', 'to r’s high half'],
  ['high overflow', 'to both halves'],
  ['finished', 'no longer used'],
];

function placeLabel(run: readonly AccumulatorByte[]): string {
  const { place } = run[0];
  const [highest, lowest] = [run[0].register, run[run.length - 1].register];
  const short = run.length < 5;
  if (place === 'stack') return short ? 'stack' : 'on the stack';
  if (place === 'idle') return short ? 'idle' : 'not in use';
  if (run.length === 1) return `r${lowest}`;
  return `${short ? '' : 'in registers '}r${highest}–r${lowest}`;
}

/** Neighbouring bytes that live in the same kind of place. */
function runsOf(bytes: readonly AccumulatorByte[]): AccumulatorByte[][] {
  const runs: AccumulatorByte[][] = [];
  bytes.forEach((byte, n) => {
    if (byte.place === bytes[n - 1]?.place) runs[runs.length - 1].push(byte);
    else runs.push([byte]);
  });
  return runs;
}

function AccumulatorRow({
  data,
  z,
}: {
  readonly data: TripleMacData;
  readonly z: number;
}): ReactNode {
  const { shape, source, step } = data;
  const accumulator = data.accumulators[z];
  const { value, expected } = accumulator;
  const [holds, goes] = (step.line < LINE.reduction ? WHILE_SUMMING : WHILE_REDUCING)[z];
  const bytes = accumulator.bytes.toReversed();
  const inUse = bytes.some(({ place }) => place !== 'idle');
  const leadingZeros = bytes.slice(0, -1).findIndex((byte) => byte.value !== 0);
  return (
    <li className="tm-accumulator" data-tone={`z${z}`} data-testid={`z${z}`}>
      <span className="tm-name">Z{z}</span>
      <span className="tm-holds">
        <strong>{holds}</strong> <span className="muted">{goes}</span>
      </span>
      <span className="tm-bytes mono">
        {source === 'toy' && <span className="tm-sign">{value < 0n && '−'}</span>}
        {bytes.map((byte, n) => (
          <span
            key={n}
            className="tm-byte"
            data-place={byte.place}
            data-changed={byte.changed || undefined}
            data-leading={leadingZeros < 0 ? n < bytes.length - 1 : n < leadingZeros}
          >
            {byte.place === 'idle' ? '··' : formatBytes(shape, byte.value, 1)}
          </span>
        ))}
        {source === 'chip' &&
          runsOf(bytes).map((run, n) => (
            <small key={n} data-place={run[0].place} style={{ gridColumn: `span ${run.length}` }}>
              <Term means={run[0].place === 'idle' ? IDLE_BYTES : meaningOf('registers')}>
                {placeLabel(run)}
              </Term>
            </small>
          ))}
      </span>
      <span className="tm-value figure">
        {source === 'chip' && inUse && <Amount value={value} />}
        {value === expected && data.midStep && bytes.some(({ changed }) => changed) && (
          <small className="muted">at step start</small>
        )}
        {value !== expected && (
          <span className="bad" title={formatExact(shape, expected)}>
            ✗ not <Amount value={expected} />
          </span>
        )}
      </span>
    </li>
  );
}

function currentJob({ line, i }: TripleMacData['step']): string {
  if (line < LINE.column) return 'sum the result column by column';
  if (line <= LINE.columnSummed) return `sum column ${i} of the result`;
  return line < LINE.reduction
    ? 'give r two words and keep the carries'
    : 'pass on the last carries';
}

export function Accumulators({ data }: { readonly data: TripleMacData }): ReactNode {
  return (
    <section className="card tm-accumulators" aria-label="Accumulators">
      <header className="spread">
        <h2>
          Three{' '}
          <Term of="accumulator" here="What the last step changed is bold on yellow.">
            accumulators
          </Term>{' '}
          {currentJob(data.step)}
        </h2>
        <Agreement
          agrees={data.agrees}
          toy={data.source === 'toy'}
          compared="The chip’s Z0, Z1, Z2, factors and r are compared with it at the start of every step."
        />
      </header>
      <ul className="bare">
        {data.accumulators.map((_, z) => (
          <AccumulatorRow key={z} data={data} z={z} />
        ))}
      </ul>
    </section>
  );
}
