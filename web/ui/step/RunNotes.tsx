import type { ReactNode } from 'react';
import { describeTampering } from '../../core/run/kem/tampering';
import type { Outline } from '../../worker/services/debugger';
import { UNTOUCHED } from '../links/subject-fields';
import type { Editable } from '../links/useLinkedState';
import type { StepState } from './step-link';

/** What sets this run apart from an honest run of a shipped image. A slide has it in its caption. */
export function RunNotes(props: Editable<StepState> & { readonly outline: Outline }): ReactNode {
  const { state, update, outline } = props;
  return (
    <>
      {outline.note && (
        <p className="muted small" data-testid="edits-note">
          {outline.note}
        </p>
      )}
      {outline.tamperedEnd && (
        <p className="tampered-note small" data-testid="tampered-note">
          <strong>{describeTampering(state, state.op)}</strong> {outline.tamperedEnd} A tick here
          says only that the chip did what the model does with the same bytes.{' '}
          <button className="button" onClick={() => update(UNTOUCHED)}>
            Undo it
          </button>
        </p>
      )}
    </>
  );
}
