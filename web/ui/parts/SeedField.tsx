import { useId, type ReactNode } from 'react';
import { toHex } from '../../core/bytes';
import { requireSeed } from '../../core/kem/seed';
import { FieldError } from './FieldError';
import { Term } from './Hint';
import './parts.css';
import { useDraft } from './useDraft';

interface SeedFieldProps {
  readonly seed: string;
  readonly onChange: (seed: string, how: 'typed' | 'random') => void;
}

const RANDOM_SEED_BYTES = 32;

export function SeedField({ seed, onChange }: SeedFieldProps): ReactNode {
  const id = useId();
  const field = useDraft(seed, (text) => {
    onChange(requireSeed(text), 'typed');
    return text;
  });
  // Fresh randomness becomes a seed too, so that a link repeats the run.
  const randomise = (): void => {
    field.discard();
    onChange(toHex(crypto.getRandomValues(new Uint8Array(RANDOM_SEED_BYTES))), 'random');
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
