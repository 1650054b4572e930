import { useState, type FormEvent, type ReactNode } from 'react';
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
  const line = Number(text);
  const valid = Number.isInteger(line) && line >= 1 && line <= last;
  const add = (event: FormEvent): void => {
    event.preventDefault();
    if (valid) onAdd(line);
  };
  return (
    <form className="row machine-line-field" onSubmit={add}>
      <label className="row">
        Break at line
        <input
          type="text"
          inputMode="numeric"
          value={text}
          aria-invalid={!valid}
          onChange={(event) => setTyped(event.target.value)}
        />
      </label>
      <button className="button">Add</button>
      <FieldError
        error={valid ? undefined : `Give a line from 1 to ${last}, the last with code.`}
      />
      <p className="muted" role="status">
        {marked.length > 0 && `Breaks at ${marked.join(', ')}.`}
      </p>
    </form>
  );
}
