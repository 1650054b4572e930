import type { ReactNode } from 'react';
import { toHex } from '../../core/base/bytes';
import { requireSeed } from '../../core/run/kem/seed';
import { Field } from './Field';
import { Term } from './Hint';
import './parts.css';

interface SeedFieldProps {
  readonly seed: string;
  /** What is typed is too fine a change for the Back button. */
  readonly update: (change: { seed: string }, history?: 'replace') => void;
}

const RANDOM_SEED_BYTES = 32;

export function SeedField({ seed, update }: SeedFieldProps): ReactNode {
  // Fresh randomness becomes a seed too, so that a link repeats the run.
  const randomise = (): void =>
    update({ seed: toHex(crypto.getRandomValues(new Uint8Array(RANDOM_SEED_BYTES))) });
  return (
    <div className="row seed-field">
      <Field
        name="Seed"
        label={<Term of="seed">Seed</Term>}
        value={seed}
        parse={requireSeed}
        onChange={(typed) => update({ seed: typed }, 'replace')}
      >
        {(box) => (
          <>
            {box}
            <button className="button" onClick={randomise}>
              Random
            </button>
          </>
        )}
      </Field>
    </div>
  );
}
