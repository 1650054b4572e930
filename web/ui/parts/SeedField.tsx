import { useId, type ReactNode } from 'react';
import { toHex } from '../../core/base/bytes';
import { requireSeed } from '../../core/run/kem/seed';
import { FieldError } from './FieldError';
import { Term } from './Hint';
import './parts.css';
import { useDraft } from './useDraft';

interface SeedFieldProps {
  readonly seed: string;
  /** What is typed is too fine a change for the Back button. */
  readonly update: (change: { seed: string }, history?: 'replace') => void;
}

const RANDOM_SEED_BYTES = 32;

export function SeedField({ seed, update }: SeedFieldProps): ReactNode {
  const id = useId();
  const field = useDraft(seed, (text) => {
    update({ seed: requireSeed(text) }, 'replace');
    return text;
  });
  // Fresh randomness becomes a seed too, so that a link repeats the run.
  const randomise = (): void => {
    field.discard();
    update({ seed: toHex(crypto.getRandomValues(new Uint8Array(RANDOM_SEED_BYTES))) });
  };
  return (
    <div className="row seed-field">
      <label htmlFor={id}>
        <Term of="seed">Seed</Term>
      </label>
      <input id={id} type="text" spellCheck={false} autoComplete="off" {...field.input} />
      <button className="button" onClick={randomise}>
        Random
      </button>
      <FieldError error={field.error} />
    </div>
  );
}
