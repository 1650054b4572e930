import { lazy, Suspense, type ReactNode } from 'react';
import type { Editable } from '../links/useLinkedState';
import { ErrorBoundary } from '../parts/ErrorBoundary';
import { Term } from '../parts/Hint';
import type { ExchangeState } from './exchange-link';

const UnoRun = lazy(() => import('./UnoRun'));

export function UnoSection({ state: { uno, seed }, update }: Editable<ExchangeState>): ReactNode {
  return (
    <section className="stack section" aria-labelledby="uno">
      <h2 id="uno">On an Arduino Uno</h2>
      <div className="row">
        <p className="prose muted">
          An example from MicroKem, this project’s Arduino library, runs{' '}
          <Term of="mlKem">ML-KEM</Term>-768 on a simulated Uno. It agrees on a secret with a PC,
          played by the <Term of="host">host build</Term>, over a serial line.
        </p>
        <button className="button primary push" onClick={() => update({ uno: !uno })}>
          {uno ? 'Hide the Uno' : 'Show the Uno'}
        </button>
      </div>
      {uno && (
        <ErrorBoundary what="The Uno">
          <Suspense>
            <UnoRun seed={seed} />
          </Suspense>
        </ErrorBoundary>
      )}
    </section>
  );
}
