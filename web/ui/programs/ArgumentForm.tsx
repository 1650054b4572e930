import { useId, type ReactNode } from 'react';
import { InputError, printable } from '../../core/base/errors';
import { parseArgument } from '../../core/run/arguments';
import { fittingArgument, misfit } from '../../core/run/fitting';
import { parametersFor, type Calling, type Parameter } from '../../core/run/signature';
import { Field } from '../parts/Field';
import { Term } from '../parts/Hint';
import { Select } from '../parts/Select';
import { argumentText, typedPart, wayOf, waysFor, type Way } from './argument-fields';
import './calls.css';

export const ARGUMENTS_MEAN =
  "The function's arguments, in order. public:16 or secret:16 points to 16 bytes from the seed, and public:2=c0de to those bytes. u8:5 up to u64:5 is a number of that width, and secret-u16 a secret one.";

interface ArgumentFieldProps {
  readonly prefix: string;
  readonly parameter: Parameter;
  readonly index: number;
  /** It fits the parameter. */
  readonly text: string;
  readonly onChange: (text: string) => void;
}

function ArgumentField({
  prefix,
  parameter,
  index,
  text,
  onChange,
}: ArgumentFieldProps): ReactNode {
  const id = useId();
  const { type } = parameter;
  const name = printable(parameter.name ?? `Argument ${index + 1}`);
  const ways = waysFor(type);
  const way = wayOf(text, ways);
  const typed = typedPart(text, type);
  const parse = (draft: string): string => {
    const changed = argumentText(way, draft);
    const why = misfit(parseArgument(changed, index, ''), type);
    if (why) throw new InputError(`${name} ${why}.`);
    return changed;
  };
  const change = (to: Way): void => {
    const keeps = to.unit === way.unit && (typed !== '' || to.seeded);
    onChange(fittingArgument(type, argumentText(to, keeps ? typed : to.usual)));
  };
  return (
    <div className="row parameter">
      <label htmlFor={id}>
        <code>{printable(parameter.text)}</code>
      </label>
      {parameter.builtIn && (
        <span className="muted small">
          <Term means="The compiler built this argument into its copy of the function, which ignores what is given here.">
            built in
          </Term>
        </span>
      )}
      {ways.length > 1 && (
        <Select
          label={`${prefix}Kind of ${name}`}
          options={ways.map(({ label }) => label)}
          labelOf={(label) => label}
          value={way.label}
          onChange={(label) => change(ways.find((other) => other.label === label) ?? way)}
        />
      )}
      <Field
        key={way.label}
        id={id}
        name={name}
        className="mono"
        style={{ width: `${Math.min(Math.max(typed.length, 9), 20) + 2.5}ch` }}
        placeholder={way.seeded ? 'from seed' : undefined}
        value={text}
        parse={parse}
        format={(argument) => typedPart(argument, type)}
        onChange={onChange}
      >
        {(box) => (
          <>
            {box}
            {way.unit && <span className="muted">{way.unit}</span>}
          </>
        )}
      </Field>
    </div>
  );
}

interface ArgumentFormProps {
  readonly prefix?: string;
  readonly calling: Calling;
  readonly args: readonly string[];
  readonly onChange: (args: string[]) => void;
  /** Further controls, for the end of its row. */
  readonly children?: ReactNode;
}

/** A field for each parameter of a function's prototype, on a line of its own. */
export function ArgumentForm({ children, ...props }: ArgumentFormProps): ReactNode {
  return (
    <div className="row argument-form" role="group" aria-label={`${props.prefix ?? ''}Parameters`}>
      <Parameters {...props} />
      {children}
    </div>
  );
}

function Parameters({ prefix = '', calling, args, onChange }: ArgumentFormProps): ReactNode {
  const { signature, caution } = calling;
  if (!signature) {
    // The run's own warning explains a function that the compiler has changed.
    return caution ? null : (
      <p className="muted small">
        The file has no prototype for this function, so its arguments are not checked. C that is
        compiled with <code>-gdwarf-2</code> has one.
      </p>
    );
  }
  const parameters = parametersFor(signature, args.length);
  const shown = [
    ...parameters.map(({ type }, i) => fittingArgument(type, args[i])),
    ...(signature.variadic ? args.slice(parameters.length) : []),
  ];
  return (
    <>
      {parameters.map((parameter, i) => (
        <ArgumentField
          key={`${signature.text} ${i}`}
          prefix={prefix}
          parameter={parameter}
          index={i}
          text={shown[i]}
          onChange={(text) => onChange(shown.with(i, text))}
        />
      ))}
      {signature.variadic && <span className="muted small">Type any more in the line above.</span>}
      {shown.join(' ') !== args.join(' ') && (
        <button type="button" className="button primary" onClick={() => onChange(shown)}>
          {shown.length > 0 ? 'Use these' : 'Give it none'}
        </button>
      )}
    </>
  );
}
