import { useEffect, type ReactNode } from 'react';
import './field.css';
import { leaveFocus } from './pointer';
import { discardUnapplied, useUnapplied } from './unapplied';

/** Says why the results are faded, wherever the page is scrolled to. */
export function UnappliedNotice(): ReactNode {
  const fields = useUnapplied();
  const field = fields.find(({ refused }) => refused) ?? fields.at(0);
  const shown = field !== undefined;
  useEffect(() => {
    document.body.classList.toggle('has-unapplied', shown);
  }, [shown]);
  useEffect(() => {
    window.addEventListener('popstate', discardUnapplied);
    return () => window.removeEventListener('popstate', discardUnapplied);
  }, []);
  return (
    <div aria-live="polite">
      {field && (
        <aside className="unapplied-notice small" aria-label="Text that is not applied">
          <p>
            <strong>
              {field.name}: {field.refused ? 'refused.' : 'press Enter to apply it.'}
            </strong>{' '}
            The faded results are for the value before
            {field.refused && ', and cannot be saved or copied'}.
          </p>
          <button
            className="button"
            // Leaving the field would apply its text.
            onMouseDown={leaveFocus}
            onClick={discardUnapplied}
          >
            Undo
          </button>
        </aside>
      )}
    </div>
  );
}
