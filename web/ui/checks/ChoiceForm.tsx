import { useId, type ReactNode } from 'react';
import { formatBytes } from '../../core/base/format';
import type { Survey } from '../../worker/services/checks';
import { Checkbox } from '../parts/Checkbox';
import { Term } from '../parts/Hint';
import { toggled } from '../parts/toggled';
import { choose, isSecret, type Choice } from './choice';

interface ChoiceFormProps {
  readonly survey: Survey;
  readonly choice: Choice;
  readonly onChange: (choice: Choice) => void;
  readonly onSubmit: () => void;
}

const ARGUMENTS_HINT =
  'One for each argument, in order. secret:16 and public:16 point to 16 bytes from the seed, secret:2=c0de to those bytes, and value:16 is the number itself.';

export function ChoiceForm({ survey, choice, onChange, onSubmit }: ChoiceFormProps): ReactNode {
  const id = useId();
  const entryNames = survey.entries.map(({ name }) => name);
  const entry = survey.entries.find(({ name }) => name === choice.name);
  const others = [...new Set([...survey.functions.values(), choice.name])].filter(
    (name) => name !== '' && !entryNames.includes(name),
  );
  const flip = (name: string): void =>
    onChange({ ...choice, flipped: toggled(choice.flipped, name) });
  const options = (names: readonly string[]): ReactNode =>
    names.map((name) => (
      <option key={name} value={name}>
        {name}
      </option>
    ));

  return (
    <form
      className="row choice"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      <label htmlFor={`${id}-function`}>Function to check</label>
      <select
        id={`${id}-function`}
        value={choice.name}
        onChange={(event) => onChange(choose(event.target.value, choice.args))}
      >
        <option value="">{entryNames.length > 0 ? 'Every entry point' : 'Choose one…'}</option>
        {entryNames.length > 0 && <optgroup label="Entry points">{options(entryNames)}</optgroup>}
        <optgroup label="Functions">{options(others)}</optgroup>
      </select>
      {entry && (
        <div className="row secrets" role="group" aria-labelledby={`${id}-secret`}>
          <span id={`${id}-secret`}>Secret:</span>
          {entry.args
            .filter(({ bytes }) => bytes.length > 0)
            .map((arg) => (
              <Checkbox
                key={arg.name}
                checked={isSecret(arg, choice)}
                onChange={() => flip(arg.name)}
              >
                <code>{arg.name}</code>
                <span className="figure muted small">{formatBytes(arg.bytes.length)}</span>
              </Checkbox>
            ))}
        </div>
      )}
      {!entry && choice.name !== '' && (
        <>
          <label htmlFor={`${id}-args`}>
            <Term means={ARGUMENTS_HINT}>Secret and public arguments</Term>
          </label>
          <input
            id={`${id}-args`}
            className="mono"
            type="text"
            spellCheck={false}
            placeholder="secret:16 public:16"
            value={choice.args}
            onChange={(event) => onChange({ ...choice, args: event.target.value })}
          />
        </>
      )}
      <button className="button primary">Check</button>
    </form>
  );
}
