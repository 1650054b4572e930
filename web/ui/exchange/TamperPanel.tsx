import type { ReactNode } from 'react';
import { MAX_FLIPS } from '../../core/run/kem/exchange';
import { NO_FLIPS } from '../../core/run/kem/seed';
import { describeBit } from '../../core/run/kem/wire';
import { PASTEABLE_LABELS } from '../links/subject-fields';
import { Term } from '../parts/Hint';
import { BitPicker } from './BitPicker';
import type { PanelProps } from './useExchange';

const LISTED_FLIPS = 3;

export function TamperPanel(props: PanelProps): ReactNode {
  const { state, update, scheme } = props;
  const { suggested } = scheme.story;
  const setCapsuleFlips = (ct: number[]): void => update({ flips: { pk: [], ct } });
  const flipAtRandom = (): void =>
    setCapsuleFlips([Math.floor(Math.random() * 8 * scheme.bytes.ct)]);
  const flipped = (['pk', 'ct'] as const).flatMap((message) =>
    state.flips[message].map(
      (bit) => `${describeBit(scheme.fields[message], bit)} in the ${PASTEABLE_LABELS[message]}`,
    ),
  );
  const unlisted = flipped.length - LISTED_FLIPS;
  const atLimit = Math.max(state.flips.pk.length, state.flips.ct.length) >= MAX_FLIPS;

  return (
    <section className="card tamper stack" aria-labelledby="tamper">
      <div className="row">
        <h2 id="tamper">Tamper</h2>
        <button className="button" onClick={flipAtRandom}>
          Flip a random bit
        </button>
        {suggested && <Term means={suggested.means}>{suggested.title}</Term>}
        {suggested?.flips.map(({ label, name, message, bits }) => (
          <button
            key={label}
            className="button"
            aria-label={name}
            aria-pressed={
              flipped.length === bits.length &&
              bits.every((bit) => state.flips[message].includes(bit))
            }
            onClick={() => update({ flips: { ...NO_FLIPS, [message]: bits } })}
          >
            {label}
          </button>
        ))}
        <button
          className="button push"
          disabled={flipped.length === 0}
          onClick={() => setCapsuleFlips([])}
        >
          Undo flips
        </button>
      </div>
      <BitPicker {...props} />
      {flipped.length > 0 && (
        <p className="small muted">
          Flipped: {flipped.slice(0, LISTED_FLIPS).join('; ')}
          {unlisted > 0 && `; and ${unlisted} more`}.
          {atLimit && ` The limit is ${MAX_FLIPS} flips in a message.`}
        </p>
      )}
    </section>
  );
}
