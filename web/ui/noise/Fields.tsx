import { useId, type ReactNode } from 'react';
import { FieldError } from '../parts/FieldError';
import { useDraft } from '../parts/useDraft';

interface FieldProps<T> {
  readonly label: ReactNode;
  readonly value: T;
  readonly parse: (text: string) => T;
  readonly format?: (value: T) => string;
  readonly onChange: (value: T) => void;
  readonly characters?: number;
  /** For a number. */
  readonly slider?: { name: string; min: number; max: number; step?: number };
}

/** A typed value, which is refused with its range if it is outside, and perhaps a slider for it. */
export function Field<T>(props: FieldProps<T>): ReactNode {
  const { label, value, parse, format = String, onChange, characters = 5, slider } = props;
  const id = useId();
  const field = useDraft(format(value), (text) => {
    const parsed = parse(text);
    onChange(parsed);
    return format(parsed);
  });
  return (
    <div className="row noise-field">
      <label htmlFor={id}>{label}</label>
      {slider && (
        <input
          type="range"
          aria-label={`${slider.name} slider`}
          aria-valuetext={format(value)}
          min={slider.min}
          max={slider.max}
          step={slider.step}
          value={Number(value)}
          onChange={(event) => {
            field.discard();
            onChange(Number(event.target.value) as T);
          }}
        />
      )}
      <input
        id={id}
        type="text"
        className="figure"
        autoComplete="off"
        style={{ width: `calc(${characters}ch + 26px)` }}
        {...field.input}
      />
      <FieldError error={field.error} />
    </div>
  );
}
