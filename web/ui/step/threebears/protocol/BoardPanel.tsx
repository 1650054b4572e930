import type { CSSProperties, ReactNode } from 'react';
import { formatAddress, formatBytes } from '../../../../core/base/format';
import {
  DIGIT_RADIX,
  largestDigit,
  NOISE_DIGIT_LIMIT,
} from '../../../../core/schemes/threebears/model/digits';
import { ALIGNED_BYTES } from '../../../../core/schemes/threebears/model/field';
import type {
  Board,
  Entry,
  EquationPart,
} from '../../../../core/schemes/threebears/views/protocol/data';
import { describeElement } from '../../../../core/schemes/threebears/views/protocol/names';
import { Hint, Term } from '../../../parts/Hint';
import { DigitPlot } from '../limbs/DigitPlot';
import type { ViewProps } from '../../view-props';
import './board.css';

const STATES: Readonly<Record<Entry['state'], string>> = {
  waiting: 'not yet',
  writing: 'writing…',
  'in-ram': 'in RAM',
  'added-in': 'added in',
  'in-key': 'in the key',
  'in-capsule': 'in capsule',
  dropped: 'dropped',
};

const OPERANDS = { a: '1st factor', b: '2nd factor', r: 'the sum' } as const;

export function BoardPanel({ data, onSeek }: ViewProps<Board>): ReactNode {
  const { equations, buffers, samplings, repeats } = data;
  const rowsOf = (parts: readonly EquationPart[]): number =>
    Math.max(...parts.map((part) => (typeof part === 'string' ? 1 : part.rows.length)));
  return (
    <div className="card board">
      <div className="equations column">
        {equations.map((parts, i) => (
          <div key={i} className="equation" style={{ '--rows': rowsOf(parts) } as CSSProperties}>
            {parts.map((part, k) => (
              <Part key={k} data={part} onSeek={onSeek} />
            ))}
          </div>
        ))}
      </div>
      <div className="row buffers figure">
        <span>
          <Term means="Room on the stack for one 3120-bit number each. ME has few, and samples a secret again when it needs it. HS has more, and keeps it.">
            In RAM
          </Term>
        </span>
        <ul className="bare" aria-label="Buffers in RAM">
          {buffers.map(({ address, holds }) => (
            <li key={address} title={formatAddress(address)} data-free={!holds || undefined}>
              <span key={holds}>{holds ?? 'free'}</span>
            </li>
          ))}
        </ul>
        <span className="muted">{formatBytes(buffers.length * ALIGNED_BYTES)}</span>
        <span className="push muted" data-testid="samplings">
          {samplings} sampled, {repeats} of them again ·{' '}
          <Term means="Each tile plots a 3120-bit number as 312 signed digits. A random number fills the tile. Secrets and noise are so small that they look flat.">
            What a tile shows
          </Term>
        </span>
      </div>
    </div>
  );
}

function Part({ data: part, onSeek }: ViewProps<EquationPart>): ReactNode {
  if (typeof part === 'string') return <span className="operator">{part}</span>;
  const shape = { '--rows': part.rows.length, '--columns': part.rows[0].length } as CSSProperties;
  return (
    <figure style={shape}>
      <figcaption>{part.caption}</figcaption>
      <div className="entries">
        {part.rows.flat().map((entry) => (
          <Tile key={entry.name} data={entry} onSeek={onSeek} />
        ))}
      </div>
    </figure>
  );
}

function statusOf({ operand, state, sameAsReceived }: Entry): string {
  if (operand) return OPERANDS[operand];
  if (sameAsReceived !== undefined) return sameAsReceived ? '= the same' : '≠ differs';
  return STATES[state];
}

function Tile({ data: entry, onSeek }: ViewProps<Entry>): ReactNode {
  const { name, state, operand, digits, timesSampled, agrees, writtenAt } = entry;
  const largest = largestDigit(digits);
  const explanation = [
    `${name} is ${describeElement(name)}.`,
    timesSampled > 1 && `It has been sampled ${timesSampled} times.`,
    agrees !== undefined && `What the chip wrote ${agrees ? 'matches' : 'differs from'} the model.`,
    'Click to go to where it is written.',
  ];
  return (
    <Hint text={explanation.filter(Boolean).join(' ')}>
      <button
        className="tile"
        data-name={name}
        data-state={state}
        data-tone={operand}
        data-bad={agrees === false || entry.sameAsReceived === false || undefined}
        onClick={() => writtenAt !== undefined && onSeek(writtenAt)}
      >
        <span className="tile-name">
          <strong>{name}</strong>
          {timesSampled > 1 && <span className="times">{timesSampled}×</span>}
          {agrees !== undefined && (
            <span className={agrees ? 'good push' : 'bad push'}>{agrees ? '✓' : '✗'}</span>
          )}
        </span>
        <DigitPlot digits={digits} limit={DIGIT_RADIX / 2}>
          {largest > 0 && largest <= NOISE_DIGIT_LIMIT && <small>tiny: ±{largest}</small>}
        </DigitPlot>
        <small>{statusOf(entry)}</small>
      </button>
    </Hint>
  );
}
