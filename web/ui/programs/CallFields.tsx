import type { ReactNode } from 'react';
import { printable } from '../../core/base/errors';
import { OPERATION_LABELS } from '../../core/run/kem/entry-points';
import type { Subject } from '../../core/run/subject';
import type { Survey } from '../../worker/services/checks';
import { requireArguments } from '../links/subject-fields';
import { FieldError } from '../parts/FieldError';
import { Term } from '../parts/Hint';
import { useDraft } from '../parts/useDraft';
import { useSurvey } from './useSurvey';

const ARGUMENTS_MEAN =
  "The function's arguments, in order. public:16 or secret:16 is a pointer to 16 bytes from the seed, public:2=c0de a pointer to those bytes, and value:16 the number itself.";

export interface CallFieldsProps {
  /** Put before each control's name, where the screen has two of them. */
  readonly prefix?: string;
  readonly subject: Subject;
  readonly onChange: (subject: Subject, history?: 'soon') => void;
}

/** An option's value for an operation. No symbol has a space. */
const OPERATION = 'op ';

/** The buffers that an entry point of the firmware's interface takes. */
function usualArguments(survey: Survey | undefined, symbol: string): string[] | undefined {
  const entry = survey?.entries.find(({ name }) => name === symbol);
  return entry?.args.map(({ bytes }) => (bytes.length > 0 ? `public:${bytes.length}` : 'value:0'));
}

/** Chooses between a run from reset, an operation, and one call of any function. */
export function CallFields({ prefix = '', subject, onChange }: CallFieldsProps): ReactNode {
  const { op, function: functionName, args = [] } = subject;
  // A program that does not load has no names. The run reports why.
  const survey = useSurvey(subject).lastValue;
  const names = survey?.functions ?? new Map<string, string>();
  const operations = new Set([
    ...(survey?.operations.map(({ name }) => name) ?? []),
    ...(op ? [op] : []),
  ]);
  const field = useDraft(args.join(' '), (text) => {
    const typed = requireArguments(text);
    onChange({ ...subject, args: typed }, 'soon');
    return typed?.join(' ') ?? '';
  });
  const choose = (value: string): void => {
    const chosen = [...operations].find((name) => OPERATION + name === value);
    const symbol = chosen || value === '' ? undefined : value;
    onChange({
      ...subject,
      op: chosen,
      function: symbol,
      args: symbol ? (usualArguments(survey, symbol) ?? subject.args) : undefined,
    });
  };
  return (
    <>
      <select
        aria-label={`${prefix}Start`}
        value={op ? OPERATION + op : (functionName ?? '')}
        onChange={({ target }) => choose(target.value)}
      >
        <option value="">Run from reset</option>
        {[...operations].map((name) => (
          <option key={name} value={OPERATION + name}>
            {OPERATION_LABELS[name]}
          </option>
        ))}
        {functionName && !names.has(functionName) && (
          <option value={functionName}>Call {printable(functionName)}</option>
        )}
        {[...names].map(([symbol, name]) => (
          <option key={symbol} value={symbol}>
            Call {printable(name)}
          </option>
        ))}
      </select>
      {functionName && (
        <div className="row arguments-field">
          <Term means={ARGUMENTS_MEAN}>with</Term>
          <input
            type="text"
            aria-label={`${prefix}Arguments`}
            placeholder="no arguments"
            spellCheck={false}
            {...field.input}
          />
          <FieldError error={field.error} />
        </div>
      )}
    </>
  );
}
