import type { ReactNode } from 'react';
import { Field, type FieldProps } from '../parts/Field';

interface NoiseFieldProps<T> extends FieldProps<T> {
  readonly characters: number;
  /** For a number. */
  readonly slider?: { min: number; max: number; step?: number };
}

/** A field on a row of its own, and perhaps a slider for it. */
export function NoiseField<T>({ characters, slider, ...field }: NoiseFieldProps<T>): ReactNode {
  const { name, label = name, value, format = String, onChange } = field;
  return (
    <div className="row noise-field">
      <Field
        {...field}
        label={label}
        className="figure"
        style={{ width: `calc(${characters}ch + 26px)` }}
      >
        {(box) => (
          <>
            {slider && (
              <input
                type="range"
                aria-label={`${name} slider`}
                aria-valuetext={format(value)}
                min={slider.min}
                max={slider.max}
                step={slider.step}
                value={Number(value)}
                onChange={({ target }) => onChange(target.valueAsNumber as T)}
              />
            )}
            {box}
          </>
        )}
      </Field>
    </div>
  );
}
