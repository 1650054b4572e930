import { useMemo, type MouseEvent, type ReactNode } from 'react';
import { toHex } from '../../core/bytes';
import { formatCount, plural } from '../../core/format';
import { PASTEABLE_LABELS, type Message } from '../../core/links/experiment';
import { Term } from '../parts/Hint';
import { onTheWire, toggleFlip } from './messages';
import type { PanelProps } from './panel-props';
import './wire-message.css';

/** The picture has a dot for each 1 bit, column by column. */
const BITS_PER_COLUMN = 24;

function dotsOf(hex: string): string {
  let path = '';
  for (let bit = 0; bit < 4 * hex.length; bit++) {
    const byte = parseInt(hex.slice(2 * (bit >> 3), 2 * (bit >> 3) + 2), 16);
    if ((byte >> (bit & 7)) & 1)
      path += `M${Math.floor(bit / BITS_PER_COLUMN)} ${bit % BITS_PER_COLUMN}h1v1h-1z`;
  }
  return path;
}

/** A public key or capsule in flight, drawn bit for bit with its fields named. */
export function WireMessage(props: PanelProps & { readonly message: Message }): ReactNode {
  const { message, scheme, state } = props;
  const length = scheme.bytes[message];
  const columns = (8 * length) / BITS_PER_COLUMN;
  const bytes = onTheWire(props, message);
  const hex = bytes ? toHex(bytes) : '';
  const dots = useMemo(() => dotsOf(hex), [hex]);
  const flips = state.flips[message];
  const label = PASTEABLE_LABELS[message];

  const flipAtPointer = (event: MouseEvent<SVGSVGElement>): void => {
    const box = event.currentTarget.getBoundingClientRect();
    const column = Math.floor(((event.clientX - box.left) / box.width) * columns);
    const row = Math.floor(((event.clientY - box.top) / box.height) * BITS_PER_COLUMN);
    toggleFlip(
      props,
      message,
      Math.max(0, Math.min(column * BITS_PER_COLUMN + row, 8 * length - 1)),
    );
  };

  return (
    <figure className="message" data-message={message} data-sent={bytes !== undefined}>
      <figcaption>
        <strong>
          <Term of={message}>{label}</Term>
        </strong>{' '}
        <span className="figure">{formatCount(length)} bytes</span>
        {state.pasted[message] && <span className="bad"> · pasted</span>}
        {flips.length > 0 && <span className="bad"> · {plural(flips.length, 'flip')}</span>}
        <span className="visually-hidden">
          {message === 'pk' ? ', from Alice to Bob' : ', from Bob to Alice'}
        </span>
      </figcaption>
      <div className="arrow" />
      <div
        className="payload"
        style={{
          width: `calc((100% - 40px) * ${length / Math.max(scheme.bytes.pk, scheme.bytes.ct)})`,
        }}
      >
        <div className="bits">
          <svg
            viewBox={`0 0 ${columns} ${BITS_PER_COLUMN}`}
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
                left: `${(100 * (Math.floor(bit / BITS_PER_COLUMN) + 0.5)) / columns}%`,
                top: `${(100 * ((bit % BITS_PER_COLUMN) + 0.5)) / BITS_PER_COLUMN}%`,
              }}
              onClick={() => toggleFlip(props, message, bit)}
            />
          ))}
        </div>
        <div className="fields small">
          {scheme.fields[message].map((field) => (
            <div key={field.label} style={{ width: `${(100 * field.bytes) / length}%` }}>
              <Term means={`${field.bytes} bytes. ${field.description}`}>{field.label}</Term>
            </div>
          ))}
        </div>
      </div>
    </figure>
  );
}
