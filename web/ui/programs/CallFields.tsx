import type { ReactNode } from 'react';
import { printable } from '../../core/base/errors';
import { OPERATION_LABELS } from '../../core/run/kem/entry-points';
import type { Subject } from '../../core/run/subject';
import type { Survey } from '../../worker/services/checks';
import { requireArguments } from '../links/subject-fields';
import { Field } from '../parts/Field';
import { Term } from '../parts/Hint';
import { Select } from '../parts/Select';
import { argumentsFor, callingNamed, unambiguous } from './argument-fields';
import { ArgumentForm, ARGUMENTS_MEAN } from './ArgumentForm';
import { FunctionSelect } from './FunctionSelect';
import { buffersOf, LendMenu } from './LendMenu';
import { useSurvey } from './useSurvey';

export interface CallFieldsProps {
  /** Put before each control's name, where the screen has two of them. */
  readonly prefix?: string;
  readonly subject: Subject;
  readonly onChange: (subject: Subject, history?: 'soon') => void;
}

/** An option's value for an operation. No symbol has a space. */
const OPERATION = 'op ';

const UNCHOSEN = ' ';
const NO_FUNCTIONS = new Map<string, string>();

/** The buffers that an entry point takes, or else arguments that fit the function's prototype. */
function usualArguments(
  survey: Survey | undefined,
  symbol: string,
  before?: readonly string[],
): string[] | undefined {
  const entry = survey?.entries.find(({ name }) => name === symbol);
  const args =
    entry?.args.map(({ bytes }) => (bytes.length > 0 ? `public:${bytes.length}` : 'value:0')) ??
    argumentsFor(survey?.callings.get(symbol), before);
  return args.length > 0 ? args : undefined;
}

/** Without the loans for buffers that it does not have. */
function withFittingLoans(subject: Subject, survey: Survey | undefined): Subject {
  const buffers = survey && buffersOf(survey, subject);
  const lend = subject.lend?.filter((loan) => buffers?.has(loan.split('=')[0]));
  return { ...subject, lend: lend?.length ? lend : undefined };
}

/** Chooses between a run from reset, an operation, and one call of any function. */
export function CallFields({ prefix = '', subject, onChange }: CallFieldsProps): ReactNode {
  const { op, function: functionName, args = [] } = subject;
  // A program that does not load has no names. The run reports why.
  const survey = useSurvey(subject).lastValue;
  const calling =
    survey && functionName !== undefined ? callingNamed(survey, functionName) : undefined;
  const operations = new Set([
    ...(survey?.operations.map(({ name }) => name) ?? []),
    ...(op ? [op] : []),
  ]);
  const choose = (value: string): void => {
    const chosen = [...operations].find((name) => OPERATION + name === value);
    const symbol = chosen || value === '' ? undefined : value;
    const usual = symbol ? usualArguments(survey, symbol, subject.args) : undefined;
    onChange(withFittingLoans({ ...subject, op: chosen, function: symbol, args: usual }, survey));
  };
  const lendMenu = survey && (
    <LendMenu
      prefix={prefix}
      survey={survey}
      subject={subject}
      onChange={(lend) => onChange({ ...subject, lend })}
    />
  );
  return (
    <>
      {survey && survey.namespaces.length > 1 && (
        <Select
          label={`${prefix}Namespace`}
          options={[...(survey.namespace === undefined ? [UNCHOSEN] : []), ...survey.namespaces]}
          labelOf={(name) => (name === UNCHOSEN ? 'Choose a namespace' : printable(name))}
          value={subject.namespace ?? survey.namespace ?? UNCHOSEN}
          onChange={(name) =>
            onChange({ ...subject, namespace: name === UNCHOSEN ? undefined : name })
          }
        />
      )}
      <FunctionSelect
        aria-label={`${prefix}Start`}
        functions={survey?.functions ?? NO_FUNCTIONS}
        chosen={functionName}
        verb="Call "
        value={op ? OPERATION + op : (functionName ?? '')}
        onChange={choose}
      >
        <option value="">Run from reset</option>
        {[...operations].map((name) => (
          <option key={name} value={OPERATION + name}>
            {OPERATION_LABELS[name]}
          </option>
        ))}
      </FunctionSelect>
      {functionName && (
        <div className="row arguments-field">
          <Term means={ARGUMENTS_MEAN}>with</Term>
          <Field
            name={`${prefix}Arguments`}
            aria-label={`${prefix}Arguments`}
            placeholder="no arguments"
            value={subject.args}
            parse={(text) => requireArguments(unambiguous(text))}
            format={(typed) => typed?.join(' ') ?? ''}
            onChange={(typed) => onChange({ ...subject, args: typed }, 'soon')}
          />
        </div>
      )}
      {!calling ? (
        lendMenu
      ) : (
        <ArgumentForm
          prefix={prefix}
          calling={calling}
          args={args}
          onChange={(changed) =>
            onChange({ ...subject, args: changed.length > 0 ? changed : undefined }, 'soon')
          }
        >
          {lendMenu}
        </ArgumentForm>
      )}
    </>
  );
}
