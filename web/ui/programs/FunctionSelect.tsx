import { useMemo, useState, type ReactNode, type SelectHTMLAttributes } from 'react';
import { printable } from '../../core/base/errors';
import { formatCount } from '../../core/base/format';
import { TextBox } from '../parts/Field';
import './calls.css';

/** A browser takes seconds to lay out a list of many thousands. */
const MAX_LISTED = 300;

interface FunctionSelectProps extends Pick<
  SelectHTMLAttributes<HTMLSelectElement>,
  'id' | 'aria-label'
> {
  /** Each function's label by its value. */
  readonly functions: ReadonlyMap<string, string>;
  /** A function that is listed whatever the filter, even if the program lacks it. */
  readonly chosen: string | undefined;
  readonly value: string;
  readonly onChange: (value: string) => void;
  /** Put before each function's name. */
  readonly verb?: string;
  /** The options that come before the functions. */
  readonly children: ReactNode;
}

/** A choice among a program's functions. Where they are many, it lists those that a filter lets by. */
export function FunctionSelect(props: FunctionSelectProps): ReactNode {
  const { functions, chosen, onChange, verb = '', children, ...select } = props;
  const [filter, setFilter] = useState('');
  const matches = useMemo(() => {
    const wanted = filter.trim().toLowerCase();
    const all = [...functions].filter(([, label]) => label.toLowerCase().includes(wanted));
    // A short name must not be crowded out by the longer ones that hold it.
    const isExact = (label: string): number => Number(label.toLowerCase() === wanted);
    return wanted ? all.sort(([, a], [, b]) => isExact(b) - isExact(a)) : all;
  }, [functions, filter]);
  const listed = new Map(matches.slice(0, MAX_LISTED));
  if (chosen && !listed.has(chosen)) listed.set(chosen, functions.get(chosen) ?? chosen);
  const hidden = matches.length - MAX_LISTED;
  return (
    <>
      <select
        {...select}
        className="function-select"
        onChange={({ target }) => onChange(target.value)}
      >
        {children}
        <optgroup label="Functions">
          {[...listed].map(([value, label]) => (
            <option key={value} value={value}>
              {verb}
              {printable(label)}
            </option>
          ))}
          {hidden > 0 && (
            <option disabled>…and {formatCount(hidden)} more. Type in the filter.</option>
          )}
          {filter && matches.length === 0 && <option disabled>None matches the filter.</option>}
        </optgroup>
      </select>
      {functions.size > MAX_LISTED && (
        <TextBox
          className="function-filter"
          aria-label="Filter the functions"
          placeholder={`Filter ${formatCount(functions.size)} functions`}
          text={filter}
          onChange={setFilter}
          onKeyDown={(event) => {
            if (event.key !== 'Enter') return;
            event.preventDefault();
            if (filter && matches.length > 0) onChange(matches[0][0]);
          }}
        />
      )}
    </>
  );
}
