import { useId, type ReactNode } from 'react';
import type { TaskError } from '../../core/teaching/tasks/task';
import { TextBox } from '../parts/Field';
import { FieldError } from '../parts/FieldError';
import { FIELD_NAMES, FIELDS, type FieldName, type TaskForm } from './task-form';

interface TaskFieldsProps {
  readonly fields: TaskForm['fields'];
  readonly error: TaskError | undefined;
  readonly onChange: (name: FieldName, text: string) => void;
}

const MOST_ROWS = 12;

export function TaskFields({ fields, error, onChange }: TaskFieldsProps): ReactNode {
  const id = useId();
  const field = (name: keyof typeof FIELDS): ReactNode => {
    const { kind, label, help } = FIELDS[name];
    const value = fields[name] ?? '';
    const own = error?.field === name ? error : undefined;
    const isProse = name === 'title' || name === 'brief';
    const rows = Math.min(MOST_ROWS, Math.max(kind === 'text' ? 4 : 1, value.split('\n').length));
    return (
      <div key={name} className="task-field">
        <label htmlFor={id + name}>{label}</label>
        <div>
          <TextBox
            id={id + name}
            text={value}
            rows={kind === 'text' || kind === 'lines' ? rows : undefined}
            className={isProse ? undefined : 'mono'}
            spellCheck={isProse}
            autoCapitalize={isProse ? 'sentences' : 'none'}
            aria-invalid={own !== undefined}
            aria-describedby={`${id}${name}-help`}
            onChange={(text) => onChange(name, text)}
          />
          <FieldError
            error={own && `${own.line === undefined ? '' : `Line ${own.line}: `}${own.reason}`}
          />
          <p id={`${id}${name}-help`} className="muted">
            {help}
          </p>
        </div>
      </div>
    );
  };
  return <div className="stack task-fields small">{FIELD_NAMES.map(field)}</div>;
}
