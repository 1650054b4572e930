import { useMemo, type ReactNode } from 'react';
import { loadProgram } from '../../core/avr/program';
import { imageNamed } from '../../core/catalogue';
import { InputError, printable } from '../../core/errors';
import { OPERATION_LABELS } from '../../core/kem/operations';
import {
  operationsOf,
  parseArguments,
  type Origin,
  type Subject,
} from '../../core/links/profile-link';
import type { RunSource } from '../../core/profile/types';
import { Term } from '../parts/Hint';
import { SeedField } from '../parts/SeedField';
import { useDraft } from '../parts/useDraft';
import { originKey } from './local-files';
import { fileOf, programLabel, withOrigin, type Programs } from './programs';

const ARGUMENTS_MEAN =
  "The function's arguments, in order. public:16 or secret:16 is a pointer to 16 bytes from the seed, public:2=c0de a pointer to those bytes, and value:16 the number itself.";

interface SubjectPickerProps {
  /** Put before each control's name, where the screen has two of them. */
  readonly prefix?: string;
  readonly programs: Programs;
  readonly subject: Subject;
  /** The subject's program, once it has loaded. */
  readonly source: RunSource | undefined;
  readonly onChange: (subject: Subject, history?: 'soon') => void;
}

function functionNames(source: RunSource | undefined): string[] {
  try {
    const functions = source ? loadProgram(source.bytes, source.name, source.mcu).functions : [];
    return [...new Set(functions.map(({ name }) => name))].sort(
      (a, b) => Number(a.startsWith('__')) - Number(b.startsWith('__')) || a.localeCompare(b),
    );
  } catch (error) {
    // The run itself reports why the program does not load.
    if (error instanceof InputError) return [];
    throw error;
  }
}

function CallFields({ prefix = '', subject, source, onChange }: SubjectPickerProps): ReactNode {
  const { functionName, args = '', seed } = subject;
  const names = useMemo(() => functionNames(source), [source]);
  const field = useDraft(args, (text) => {
    parseArguments(text, seed);
    onChange({ ...subject, args: text || undefined }, 'soon');
    return text;
  });
  return (
    <>
      <select
        aria-label={`${prefix}Start`}
        value={functionName ?? ''}
        onChange={({ target }) => onChange({ ...subject, functionName: target.value || undefined })}
      >
        <option value="">Run from reset</option>
        {[...new Set([...names, ...(functionName ? [functionName] : [])])].map((name) => (
          <option key={name} value={name}>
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
            placeholder="secret:16 public:16"
            spellCheck={false}
            value={field.text}
            aria-invalid={field.error !== undefined}
            onChange={(event) => field.edit(event.target.value)}
          />
          {field.error && (
            <p className="bad small" role="alert">
              {field.error}
            </p>
          )}
        </div>
      )}
    </>
  );
}

/** Chooses a program, and what of it to run. */
export function SubjectPicker(props: SubjectPickerProps): ReactNode {
  const { prefix = '', programs, subject, onChange } = props;
  const { origin, op, args, functionName } = subject;
  const file = fileOf(programs, origin);
  const groups: Record<string, Origin[]> = {
    'Your files': programs.files.map((each) => each.origin),
    Images: programs.images.map(({ id }) => ({ kind: 'image', name: id })),
    Examples: programs.examples.map(({ id }) => ({ kind: 'example', name: id })),
  };
  const origins = new Map(
    Object.values(groups).flatMap((each) => each.map((o) => [originKey(o), o])),
  );
  const known = origins.has(originKey(origin));
  const offered =
    origin.kind === 'image' ? operationsOf(imageNamed(programs.images, origin.name)) : [];
  return (
    <>
      <select
        aria-label={`${prefix}Program`}
        value={originKey(origin)}
        onChange={({ target }) =>
          onChange(withOrigin(programs, subject, origins.get(target.value) ?? origin))
        }
      >
        {!known && <option value={originKey(origin)}>{printable(origin.name)}</option>}
        {Object.entries(groups).map(
          ([label, members]) =>
            members.length > 0 && (
              <optgroup key={label} label={label}>
                {members.map((member) => (
                  <option key={originKey(member)} value={originKey(member)}>
                    {programLabel(programs, member)}
                  </option>
                ))}
              </optgroup>
            ),
        )}
      </select>
      {op && (
        <select
          aria-label={`${prefix}Operation`}
          value={op}
          onChange={({ target }) => onChange({ ...subject, op: offered[target.selectedIndex] })}
        >
          {offered.map((each) => (
            <option key={each} value={each}>
              {OPERATION_LABELS[each]}
            </option>
          ))}
        </select>
      )}
      {file?.chips && (
        <select
          aria-label={`${prefix}Chip`}
          value={subject.mcu ?? file.mcu}
          onChange={({ target }) => onChange({ ...subject, mcu: target.value })}
        >
          {file.chips.map(({ name, label }) => (
            <option key={name} value={name}>
              {label}
            </option>
          ))}
        </select>
      )}
      {known && !op && !file?.saved && <CallFields {...props} />}
      {(op ?? (functionName && args)) && (
        <SeedField
          seed={subject.seed}
          onChange={(seed, how) =>
            onChange({ ...subject, seed }, how === 'typed' ? 'soon' : undefined)
          }
        />
      )}
    </>
  );
}
