import { useId, type ReactNode } from 'react';
import { Hint } from './Hint';
import './parts.css';

export interface SwitchOption<T> {
  readonly value: T;
  readonly label: ReactNode;
  readonly hint?: string;
}

interface SwitchProps<T> {
  readonly label: string;
  readonly options: readonly SwitchOption<T>[];
  readonly value: T | undefined;
  readonly onChange: (value: T) => void;
}

/** A choice among a few, all visible: radio buttons drawn as one control. */
export function Switch<T extends string>({
  label,
  options,
  value,
  onChange,
}: SwitchProps<T>): ReactNode {
  const name = useId();
  return (
    <div className="switch" role="radiogroup" aria-label={label}>
      {options.map((option) => {
        const input = (
          <input
            type="radio"
            name={name}
            checked={option.value === value}
            onChange={() => onChange(option.value)}
          />
        );
        return (
          <label key={option.value}>
            {option.hint ? <Hint text={option.hint}>{input}</Hint> : input}
            {option.label}
          </label>
        );
      })}
    </div>
  );
}
