import { useMemo, useRef, type MouseEvent, type ReactNode } from 'react';
import { toHex } from '../../core/base/bytes';
import { formatCount, plural } from '../../core/base/format';
import type { Field, Message, Scheme } from '../../core/run/kem/scheme';
import { clamp } from '../../core/base/numbers';
import { PASTEABLE_LABELS } from '../links/subject-fields';
import { Term } from '../parts/Hint';
import { percent } from '../parts/shares';
import { useWidth } from '../parts/useWidth';
import { onTheWire, toggleFlip } from './messages';
import type { PanelProps } from './useExchange';
import './wire-message.css';

/** About as many as the picture has pixels across. */
const MOST_COLUMNS = 320;
const LETTER_PIXELS = 7;
/** Beside the longer message, on both sides together. */
const MARGIN_PIXELS = 40;

/** The picture has a dot for each 1 bit, column by column. Both messages share one scale. */
export function bytesPerColumn({ bytes }: Scheme): number {
  return Math.ceil(Math.max(bytes.pk, bytes.ct) / MOST_COLUMNS);
}

/** Which labels go on a second line, because they would run into the one before. */
function loweredLabels(fields: readonly Field[], bytesPerLetter: number): boolean[] {
  let taken = -Infinity;
  return fields.map(({ label, start, bytes }) => {
    const [middle, half] = [start + bytes / 2, (bytesPerLetter * (label.length + 1)) / 2];
    if (middle - half < taken) return true;
    taken = middle + half;
    return false;
  });
}

function dotsOf(hex: string, rows: number): string {
  let path = '';
  for (let bit = 0; bit < 4 * hex.length; bit++) {
    const byte = parseInt(hex.slice(2 * (bit >> 3), 2 * (bit >> 3) + 2), 16);
    if ((byte >> (bit & 7)) & 1) path += `M${Math.floor(bit / rows)} ${bit % rows}h1v1h-1z`;
  }
  return path;
}

/** A public key or capsule in flight, drawn bit for bit with its fields named. */
export function WireMessage(props: PanelProps & { readonly message: Message }): ReactNode {
  const { message, scheme, state } = props;
  const length = scheme.bytes[message];
  const longest = Math.max(scheme.bytes.pk, scheme.bytes.ct);
  const rows = 8 * bytesPerColumn(scheme);
  const columns = Math.ceil((8 * length) / rows);
  const figure = useRef<HTMLElement>(null);
  const pixels = Math.max(1, useWidth(figure) - MARGIN_PIXELS);
  const lowered = loweredLabels(scheme.fields[message], (LETTER_PIXELS * longest) / pixels);
  const bytes = onTheWire(props, message);
  const hex = bytes ? toHex(bytes) : '';
  const dots = useMemo(() => dotsOf(hex, rows), [hex, rows]);
  const flips = state.flips[message];
  const label = PASTEABLE_LABELS[message];

  const flipAtPointer = (event: MouseEvent<SVGSVGElement>): void => {
    const box = event.currentTarget.getBoundingClientRect();
    const column = Math.floor(((event.clientX - box.left) / box.width) * columns);
    const row = Math.floor(((event.clientY - box.top) / box.height) * rows);
    toggleFlip(props, message, clamp(column * rows + row, 0, 8 * length - 1));
  };

  return (
    <figure ref={figure} className="message" data-message={message} data-sent={bytes !== undefined}>
      <figcaption>
        <strong>
          <Term of={message}>{label}</Term>
        </strong>{' '}
        <span className="figure">{formatCount(length)} bytes</span>
        {state.given[message] && <span className="bad"> · pasted</span>}
        {flips.length > 0 && <span className="bad"> · {plural(flips.length, 'flip')}</span>}
        <span className="visually-hidden">
          {message === 'pk' ? ', from Alice to Bob' : ', from Bob to Alice'}
        </span>
      </figcaption>
      <div className="arrow" />
      <div
        className="payload"
        style={{
          width: `calc((100% - ${MARGIN_PIXELS}px) * ${length / longest})`,
        }}
      >
        <div className="bits">
          <svg
            viewBox={`0 0 ${columns} ${rows}`}
            preserveAspectRatio="none"
            role="img"
            aria-label={`The bits of the ${label}`}
            onClick={flipAtPointer}
          >
            <path d={dots} />
          </svg>
          {flips.map((bit) => (
            <span
              key={bit}
              className="flip-mark"
              title="Click to restore this bit"
              style={{
                left: percent(Math.floor(bit / rows) + 0.5, columns),
                top: percent((bit % rows) + 0.5, rows),
              }}
              onClick={() => toggleFlip(props, message, bit)}
            />
          ))}
        </div>
        <div className="fields small">
          {scheme.fields[message].map((field, i) => (
            <div
              key={field.start}
              data-lowered={lowered[i]}
              style={{ width: percent(field.bytes, length) }}
            >
              <Term means={`${plural(field.bytes, 'byte')}. ${field.description}`}>
                {field.label}
              </Term>
            </div>
          ))}
        </div>
      </div>
    </figure>
  );
}
