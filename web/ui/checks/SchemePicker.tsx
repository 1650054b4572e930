import type { ReactNode } from 'react';
import { SCHEMES } from '../../core/kem/schemes';

interface SchemePickerProps {
  readonly value: string | undefined;
  readonly onChange: (scheme: string) => void;
}

/** An ELF does not say which scheme its KEM functions compute. */
export function SchemePicker({ value, onChange }: SchemePickerProps): ReactNode {
  return (
    <select
      aria-label="Scheme of the file"
      value={value ?? SCHEMES[0].name}
      onChange={(event) => onChange(event.target.value)}
    >
      {SCHEMES.map(({ name, label }) => (
        <option key={name} value={name}>
          {label}
        </option>
      ))}
    </select>
  );
}
