import type { ReactNode } from 'react';
import { plural } from '../../core/format';
import { sureErrorBits } from '../../core/kem/outcome';
import { describeBit } from '../../core/kem/wire';
import { MAX_FLIPS, PASTEABLE_LABELS } from '../../core/links/experiment';
import { Term } from '../parts/Hint';
import { BitPicker } from './BitPicker';
import type { PanelProps } from './panel-props';

const SURE_ERRORS = [1, 2, 3];
const LISTED_FLIPS = 3;

export function TamperPanel(props: PanelProps): ReactNode {
  const { state, update, scheme } = props;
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
    <section className="card tamper" aria-labelledby="tamper">
      <div className="row">
        <h2 id="tamper">Tamper</h2>
        <button className="button" onClick={flipAtRandom}>
          Flip a random bit
        </button>
        <Term of="sureError">Sure errors</Term>
        {SURE_ERRORS.map((count) => (
          <button
            key={count}
            className="button"
            aria-label={plural(count, 'sure error')}
            aria-pressed={
              flipped.length === count &&
              sureErrorBits(scheme, count).every((bit) => state.flips.ct.includes(bit))
            }
            onClick={() => setCapsuleFlips(sureErrorBits(scheme, count))}
          >
            {count}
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
