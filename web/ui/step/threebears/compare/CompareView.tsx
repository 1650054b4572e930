import type { ReactNode } from 'react';
import { formatBytes, formatCount } from '../../../../core/base/format';
import type { CompareData, Racer } from '../../../../core/schemes/threebears/views/compare';
import { Bar } from '../../../parts/Bar';
import { Term } from '../../../parts/Hint';
import { percent, shareAcross } from '../../../parts/shares';
import type { ViewProps } from '../../view-props';
import './compare.css';

interface TrackProps extends ViewProps<CompareData> {
  readonly kernel: 'me' | 'hs';
}

const REASONS = {
  me: 'Adds each column straight into r, so it stores no product.',
  hs: 'Saves word products, but must store two operands and a whole product.',
};

function Tally({
  value,
  of,
  children,
}: {
  readonly value: number;
  readonly of: string;
  readonly children: ReactNode;
}): ReactNode {
  return (
    <p className="tally figure">
      <strong>{formatCount(value)}</strong>
      <span>
        {children} <span className="muted">{of}</span>
      </span>
    </p>
  );
}

function areaOf({ stackCurve, totalCycles }: Racer, sampleCycles: number): string {
  const steps = stackCurve.map(
    (bytes, i) => `V${-bytes}H${Math.min((i + 1) * sampleCycles, totalCycles)}`,
  );
  return `M0 0${steps.join('')}V0z`;
}

/** One kernel: its counters, and its stack over time. Both tracks have the same two scales. */
function Track({ kernel, data, onSeek }: TrackProps): ReactNode {
  const racer = data[kernel];
  const width = Math.max(data.me.totalCycles, data.hs.totalCycles);
  const tallest = Math.max(data.me.peakStackBytes, data.hs.peakStackBytes);
  const height = 1.22 * tallest; // room for the label above it
  const area = {
    viewBox: `0 ${-height} ${width} ${height}`,
    preserveAspectRatio: 'none',
    children: <path d={areaOf(racer, data.sampleCycles)} />,
  };
  const done = racer.cycles === racer.totalCycles;
  const name = kernel.toUpperCase();

  return (
    <section className="card race-track" aria-label={name}>
      <div>
        <h2>
          <Term of={kernel}>{name}</Term>
          {done && (
            <span className={data.agree ? 'good' : 'bad'}>
              {data.agree ? '✓ done, right modulo N' : '✗ done, but the results differ'}
            </span>
          )}
        </h2>
        <p className="muted small">{REASONS[kernel]}</p>
        <Tally value={racer.cycles} of={`of ${formatCount(racer.totalCycles)}`}>
          cycles
        </Tally>
        <Tally value={racer.wordProducts} of={`of ${formatCount(racer.totalWordProducts)}`}>
          word products
        </Tally>
        <Tally value={racer.stackBytes} of={`peak ${formatCount(racer.peakStackBytes)}`}>
          bytes of stack,
        </Tally>
      </div>
      <div
        className="race-plot drawn-over"
        role="img"
        aria-label={`${name}'s stack over time: at most ${racer.peakStackBytes} bytes, for ${formatCount(racer.totalCycles)} cycles`}
        onClick={(event) => onSeek(shareAcross(event) * width)}
      >
        <svg className="ahead" {...area} />
        <svg
          {...area}
          style={{
            clipPath: `inset(0 ${percent(width - Math.min(data.cycle, width), width)} 0 0)`,
          }}
        />
        <i style={{ left: percent(data.cycle, width) }} />
        <span
          className="extent figure"
          style={{
            right: percent(width - racer.totalCycles, width),
            bottom: percent(racer.peakStackBytes, height),
          }}
        >
          {formatCount(racer.peakStackBytes)} bytes for {formatCount(racer.totalCycles)} cycles
        </span>
        <span className="axis muted small up">↑ stack</span>
        <span className="axis muted small along">time →</span>
      </div>
      <div className="race-frames">
        <h3 className="small">Stack frames now</h3>
        <ol className="bare small figure" data-tone="arithmetic">
          {racer.frames.map(({ name: routine, bytes }, depth) => (
            <li key={depth}>
              <code>{routine}</code> {formatBytes(bytes)}
              <Bar values={[bytes]} whole={tallest} />
            </li>
          ))}
        </ol>
      </div>
    </section>
  );
}

export function CompareView(props: ViewProps<CompareData>): ReactNode {
  return (
    <div className="compare-view">
      <Track {...props} kernel="me" />
      <Track {...props} kernel="hs" />
    </div>
  );
}
