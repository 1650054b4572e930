import type { CSSProperties, ReactNode } from 'react';
import { formatAddress, formatBytes } from '../../../core/base/format';
import { sum } from '../../../core/base/numbers';
import { largestDigit } from '../../../core/schemes/threebears/model/digits';
import type { Board, Entry, EquationPart } from '../../../core/schemes/protocol/data';
import { Hint, Term } from '../../parts/Hint';
import { DigitPlot } from '../threebears/limbs/DigitPlot';
import './board.css';
import type { SceneProps } from './parts';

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

const MODELLED =
  'The chip uses it piece by piece and never holds the whole of it, so the model fills in its plot. The sum that it goes into is the chip’s.';

type PartProps<Shown> = Pick<SceneProps<Shown>, 'scene' | 'notation' | 'onSeek'>;

export function BoardPanel({ scene, notation, onSeek }: PartProps<Board>): ReactNode {
  const { equations, buffers, samplings, repeats } = scene;
  const anyModelled = equations
    .flat()
    .some((part) => typeof part !== 'string' && part.rows.flat().some(({ modelled }) => modelled));
  const rowsOf = (parts: readonly EquationPart[]): number =>
    Math.max(...parts.map((part) => (typeof part === 'string' ? 1 : part.rows.length)));
  return (
    <div className="card board">
      <div className="equations column">
        {equations.map((parts, i) => (
          <div key={i} className="equation" style={{ '--rows': rowsOf(parts) } as CSSProperties}>
            {parts.map((part, k) => (
              <Part key={k} rows={rowsOf(parts)} scene={part} notation={notation} onSeek={onSeek} />
            ))}
          </div>
        ))}
      </div>
      <div className="row buffers figure">
        <span>
          <Term means={notation.memory}>In RAM</Term>
        </span>
        <ul className="bare" aria-label="Buffers in RAM">
          {buffers.map(({ address, bytes, holds }) => (
            <li
              key={address}
              title={`${formatBytes(bytes)} at ${formatAddress(address)}`}
              data-free={!holds || undefined}
            >
              <span key={holds}>{holds ?? 'free'}</span>
            </li>
          ))}
        </ul>
        <span className="muted">{formatBytes(sum(buffers.map(({ bytes }) => bytes)))}</span>
        {anyModelled && (
          <span className="muted">
            · <Term means={MODELLED}>model</Term>: never whole in RAM
          </span>
        )}
        <span className="push muted" data-testid="samplings">
          {samplings} sampled, {repeats} of them again ·{' '}
          <Term means={notation.plot}>What a tile shows</Term>
        </span>
      </div>
    </div>
  );
}

/** `rows` is the height of its equation. */
function Part(props: PartProps<EquationPart> & { readonly rows: number }): ReactNode {
  const { scene: part, rows, notation, onSeek } = props;
  if (typeof part === 'string') return <span className="operator">{part}</span>;
  const shape = { '--rows': part.rows.length, '--columns': part.rows[0].length } as CSSProperties;
  return (
    <figure style={shape} data-short={part.rows.length < rows || undefined}>
      <figcaption>{part.caption}</figcaption>
      <div className="entries">
        {part.rows.flat().map((entry) => (
          <Tile key={entry.name} scene={entry} notation={notation} onSeek={onSeek} />
        ))}
      </div>
    </figure>
  );
}

function statusOf({ operand, state, sameAsReceived, changed, modelled }: Entry): string {
  if (operand) return OPERANDS[operand];
  if (sameAsReceived !== undefined) return sameAsReceived ? '= the same' : '≠ differs';
  if (modelled && state === 'dropped') return 'never held';
  return changed ? 'tampered' : STATES[state];
}

/** What goes over the plot, if it needs a word. */
function captionOf({ digits, modelled, tag }: Entry, noiseLimit: number): string | undefined {
  const largest = largestDigit(digits);
  if (modelled) return 'model';
  return largest > 0 && largest <= noiseLimit ? `tiny: ±${largest}` : tag;
}

function Tile({ scene: entry, notation, onSeek }: PartProps<Entry>): ReactNode {
  const { name, about, state, operand, digits, timesSampled, agrees, writtenAt } = entry;
  const { modelled, changed, sameAsReceived } = entry;
  const caption = captionOf(entry, notation.noiseLimit);
  const explanation = [
    `${name} is ${about}. Now: ${statusOf(entry)}.`,
    changed && 'The flips on the wire changed it.',
    timesSampled > 1 && `It has been sampled ${timesSampled} times.`,
    modelled && MODELLED,
    agrees !== undefined && `What the chip wrote ${agrees ? 'matches' : 'differs from'} the model.`,
    writtenAt !== undefined && 'Click to go to where it is made.',
  ];
  const isOdd = changed || sameAsReceived === false;
  return (
    <Hint text={explanation.filter(Boolean).join(' ')} openOnTap={writtenAt === undefined}>
      <button
        className="tile"
        data-name={name}
        data-state={state}
        data-tone={operand}
        data-modelled={modelled || undefined}
        data-bad={agrees === false || isOdd || undefined}
        onClick={() => writtenAt !== undefined && onSeek(writtenAt)}
      >
        <span className="tile-name">
          <strong>{name}</strong>
          {timesSampled > 1 && <span className="times">{timesSampled}×</span>}
          {agrees === false || isOdd ? (
            <span className="bad push">{agrees === false ? '✗' : '≠'}</span>
          ) : (
            agrees && <span className="good push">✓</span>
          )}
        </span>
        <DigitPlot digits={digits} count={notation.digits} limit={notation.limit}>
          {caption && <small>{caption}</small>}
        </DigitPlot>
        <small className="status">{statusOf(entry)}</small>
      </button>
    </Hint>
  );
}
