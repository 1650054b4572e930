import { useEffect, useState, type ReactNode } from 'react';

/** Before the first, a word would only flash. After the second, something is probably amiss. */
const [NOTICED_MS, SLOW_MS] = [300, 5000];

function useHasPassed(milliseconds: number): boolean {
  const [passed, setPassed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setPassed(true), milliseconds);
    return () => clearTimeout(timer);
  }, [milliseconds]);
  return passed;
}

/** Stands in for a screen while something that it needs is on its way. */
export function Waiting({ what }: { readonly what: string }): ReactNode {
  const [noticed, slow] = [useHasPassed(NOTICED_MS), useHasPassed(SLOW_MS)];
  return (
    noticed && (
      <div className="waiting row muted" aria-live="polite">
        <p>
          Loading {what}…{slow && ' The network is slow, or the server is not answering.'}
        </p>
        {slow && (
          <button className="button" onClick={() => window.location.reload()}>
            Reload the page
          </button>
        )}
      </div>
    )
  );
}
