import { useCallback, useState, type ReactNode } from 'react';
import { loadProgram } from '../../core/avr/program';
import { printable } from '../../core/errors';
import { schemeNamed } from '../../core/kem/schemes';
import type { Subject } from '../../core/links/profile-link';
import { demanglerFor } from '../../core/profile/demangle';
import { parseArguments, splitArguments } from '../../core/run/arguments';
import { operationCalled } from '../../core/run/resolve';
import type { PinnedSubject } from '../../core/run/subject';
import { FieldError } from '../parts/FieldError';
import { Term } from '../parts/Hint';
import { useDraft } from '../parts/useDraft';
import { useTask } from '../parts/useTask';

const ARGUMENTS_MEAN =
  "The function's arguments, in order. public:16 or secret:16 is a pointer to 16 bytes from the seed, public:2=c0de a pointer to those bytes, and value:16 the number itself.";

export interface CallFieldsProps {
  /** Put before each control's name, where the screen has two of them. */
  readonly prefix?: string;
  readonly subject: Subject;
  /** The subject's program, once it has loaded. */
  readonly source: PinnedSubject | undefined;
  readonly onChange: (subject: Subject, history?: 'soon') => void;
}

type Names = ReadonlyMap<string, string>;

/** Each function's symbol and its name, with the compiler's own helpers last. */
async function functionNames({ origin: { bytes, name }, mcu }: PinnedSubject): Promise<Names> {
  const program = loadProgram(bytes, name, mcu);
  const demangle = await demanglerFor(program);
  const helper = (shown: string): number => Number(shown.startsWith('_'));
  return new Map(
    program.functions
      .map((symbol) => [symbol.name, printable(demangle(symbol.name))] as const)
      .sort(([, a], [, b]) => helper(a) - helper(b) || a.localeCompare(b)),
  );
}

/** The buffers that an entry point of the firmware's interface takes. */
function usualArguments(source: PinnedSubject | undefined, symbol: string): string | undefined {
  if (!source?.scheme) return undefined;
  const { keyPlace } = loadProgram(source.origin.bytes, source.origin.name, source.mcu);
  const operation = operationCalled(schemeNamed(source.scheme), symbol, keyPlace);
  return operation?.arguments
    .map(({ bytes }) => (bytes > 0 ? `public:${bytes}` : 'value:0'))
    .join(' ');
}

/** Chooses between a run from reset and one call of a function. */
export function CallFields({ prefix = '', subject, source, onChange }: CallFieldsProps): ReactNode {
  const { functionName, args = '', seed } = subject;
  const [names, setNames] = useState<Names>(new Map());
  // A program that does not load has no names. The run reports why.
  useTask(
    useCallback(
      async (signal: AbortSignal) => {
        const found = source && (await functionNames(source));
        if (found && !signal.aborted) setNames(found);
      },
      [source],
    ),
  );
  const field = useDraft(args, (text) => {
    parseArguments(splitArguments(text), seed);
    onChange({ ...subject, args: text || undefined }, 'soon');
    return text;
  });
  const choose = (symbol: string): void =>
    onChange({
      ...subject,
      functionName: symbol || undefined,
      args: symbol ? (usualArguments(source, symbol) ?? subject.args) : undefined,
    });
  return (
    <>
      <select
        aria-label={`${prefix}Start`}
        value={functionName ?? ''}
        onChange={({ target }) => choose(target.value)}
      >
        <option value="">Run from reset</option>
        {functionName && !names.has(functionName) && (
          <option value={functionName}>Call {printable(functionName)}</option>
        )}
        {[...names].map(([symbol, name]) => (
          <option key={symbol} value={symbol}>
            Call {name}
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
