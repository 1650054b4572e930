import type { ReactNode } from 'react';

export interface SelectProps<T> {
  readonly label: string;
  readonly options: readonly T[];
  readonly labelOf: (option: T) => string;
  readonly isDisabled?: (option: T) => boolean;
  readonly value: T | undefined;
  readonly onChange: (value: T) => void;
}

/** A choice among more options than a `Switch` has room for. */
export function Select<T extends string | number>(props: SelectProps<T>): ReactNode {
  const { label, options, labelOf, isDisabled, value, onChange } = props;
  return (
    <select
      aria-label={label}
      value={value}
      onChange={({ target }) => onChange(options[target.selectedIndex])}
    >
      {options.map((option) => (
        <option key={option} value={option} disabled={isDisabled?.(option)}>
          {labelOf(option)}
        </option>
      ))}
    </select>
  );
}
