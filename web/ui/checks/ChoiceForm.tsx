import { useId, useMemo, type ReactNode } from 'react';
import { printable } from '../../core/base/errors';
import { formatBytes } from '../../core/base/format';
import { splitArguments } from '../../core/run/arguments';
import type { Survey } from '../../worker/services/checks';
import { Checkbox } from '../parts/Checkbox';
import { Field } from '../parts/Field';
import { Term } from '../parts/Hint';
import { toggled } from '../parts/toggled';
import { heldBack } from '../parts/unapplied';
import { callingNamed, unambiguous } from '../programs/argument-fields';
import { ArgumentForm, ARGUMENTS_MEAN } from '../programs/ArgumentForm';
import { FunctionSelect } from '../programs/FunctionSelect';
import { chooseFitting, isSecret, type Choice } from './choice';

interface ChoiceFormProps {
  readonly survey: Survey;
  readonly choice: Choice;
  readonly onChange: (choice: Choice) => void;
  readonly onSubmit: () => void;
}

export function ChoiceForm({ survey, choice, onChange, onSubmit }: ChoiceFormProps): ReactNode {
  const id = useId();
  const entryNames = survey.entries.map(({ name }) => name);
  const entry = survey.entries.find(({ name }) => name === choice.name);
  const others = useMemo(() => {
    const names = new Map([...survey.functions.values()].map((name) => [name, name]));
    for (const { name } of survey.entries) names.delete(name);
    return names;
  }, [survey]);
  const isOther = !entry && choice.name !== '';
  const calling = isOther ? callingNamed(survey, choice.name) : undefined;
  const flip = (name: string): void =>
    onChange({ ...choice, flipped: toggled(choice.flipped, name) });

  return (
    <form
      className="row choice"
      onSubmit={(event) => {
        event.preventDefault();
        if (!heldBack()) onSubmit();
      }}
    >
      <label htmlFor={`${id}-function`}>Function to check</label>
      <FunctionSelect
        id={`${id}-function`}
        functions={others}
        chosen={isOther ? choice.name : undefined}
        value={choice.name}
        onChange={(name) => onChange(chooseFitting(name, survey, choice))}
      >
        <option value="">{entryNames.length > 0 ? 'Every entry point' : 'Choose one…'}</option>
        {entryNames.length > 0 && (
          <optgroup label="Entry points">
            {entryNames.map((name) => (
              <option key={name} value={name}>
                {printable(name)}
              </option>
            ))}
          </optgroup>
        )}
      </FunctionSelect>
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
      {isOther && (
        <>
          <label htmlFor={`${id}-args`}>
            <Term means={ARGUMENTS_MEAN}>Secret and public arguments</Term>
          </label>
          <Field
            id={`${id}-args`}
            key={choice.name}
            name="Arguments to check"
            className="mono"
            placeholder="secret:16 public:16"
            value={choice.args}
            parse={unambiguous}
            onChange={(args) => onChange({ ...choice, args })}
          />
        </>
      )}
      <button className="button primary">Check</button>
      {calling && (
        <ArgumentForm
          prefix="Check: "
          calling={calling}
          args={splitArguments(choice.args)}
          onChange={(args) => onChange({ ...choice, args: args.join(' ') })}
        />
      )}
    </form>
  );
}
