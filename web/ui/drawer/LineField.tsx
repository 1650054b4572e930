import { useState, type FormEvent, type ReactNode } from 'react';
import { readNumber } from '../../core/base/typed-number';
import { reading, TextBox } from '../parts/Field';
import { FieldError } from '../parts/FieldError';

interface LineFieldProps {
  /** The line that is offered until another is typed. */
  readonly suggested: number;
  /** The last line that has code. */
  readonly last: number;
  readonly marked: readonly number[];
  readonly onAdd: (line: number) => void;
}

/** Sets a breakpoint by number, in a file whose text is not there to click on. */
export function LineField({ suggested, last, marked, onAdd }: LineFieldProps): ReactNode {
  const [typed, setTyped] = useState<string>();
  const text = typed ?? String(suggested);
  const { value: line, error } = reading(text, (it) => readNumber(it, { min: 1, max: last }));
  const add = (event: FormEvent): void => {
    event.preventDefault();
    if (line !== undefined) onAdd(line);
  };
  return (
    <form className="row machine-line-field" onSubmit={add}>
      <label className="row">
        Break at line
        <TextBox
          inputMode="numeric"
          text={text}
          aria-invalid={error !== undefined}
          onChange={setTyped}
        />
      </label>
      <button className="button">Add</button>
      <FieldError error={error && `${error} No later line has code.`} />
      <p className="muted" role="status">
        {marked.length > 0 && `Breaks at ${marked.join(', ')}.`}
      </p>
    </form>
  );
}
