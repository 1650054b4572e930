import { useState, type ChangeEventHandler } from 'react';
import { InputError } from '../../core/base/errors';

interface Draft {
  readonly text: string;
  readonly error?: string;
  /** What the field's value became when this text was accepted. */
  readonly acceptedAs?: string;
}

export interface DraftField {
  /** To spread on the input or the text area. */
  readonly input: {
    readonly value: string;
    readonly 'aria-invalid': boolean;
    readonly onChange: ChangeEventHandler<HTMLInputElement | HTMLTextAreaElement>;
  };
  readonly error: string | undefined;
  readonly discard: () => void;
}

/**
 * Keeps what was typed into a field, as it was typed. `accept` applies the text and gives the
 * `value` that follows, or throws an `InputError`. Refused text stays, with its message.
 */
export function useDraft(value: string, accept: (text: string) => string): DraftField {
  const [draft, setDraft] = useState<Draft>();
  const shown = draft?.error !== undefined || draft?.acceptedAs === value ? draft : undefined;
  const edit = (text: string): void => {
    try {
      setDraft({ text, acceptedAs: accept(text) });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      setDraft({ text, error: error.message });
    }
  };
  return {
    input: {
      value: shown?.text ?? value,
      'aria-invalid': shown?.error !== undefined,
      onChange: (event) => edit(event.target.value),
    },
    error: shown?.error,
    discard: () => setDraft(undefined),
  };
}
