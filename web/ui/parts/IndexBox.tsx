import { useState, type ReactNode } from 'react';
import { readNumber } from '../../core/base/typed-number';
import { reading, TextBox } from './Field';
import { FieldError } from './FieldError';

interface IndexBoxProps {
  /** What is counted, such as "byte", and how many there are. */
  readonly unit: string;
  readonly count: number;
  readonly initial?: number;
  readonly children: (index: number) => ReactNode;
}

/** Shows the item whose number is typed, key by key, or why there is none. */
export function IndexBox({ unit, count, initial = 0, children }: IndexBoxProps): ReactNode {
  const [typed, setTyped] = useState(String(initial));
  const { value, error } = reading(typed, (text) => readNumber(text, { min: 0, max: count - 1 }));
  return (
    <>
      <label className="row">
        {unit}
        <TextBox
          inputMode="numeric"
          text={typed}
          aria-invalid={value === undefined}
          onChange={setTyped}
        />
      </label>
      {value === undefined ? <FieldError error={error} /> : children(value)}
    </>
  );
}
