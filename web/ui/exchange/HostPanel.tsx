import type { ReactNode } from 'react';
import { toHex } from '../../core/base/bytes';
import { formatCount, formatMilliseconds } from '../../core/base/format';
import { KEM_OPERATIONS, OPERATION_LABELS } from '../../core/run/kem/operations';
import type { OperationResult } from '../../core/run/kem/results';
import { Term } from '../parts/Hint';
import { hasEnded, wasRefused } from './messages';
import type { PanelProps } from './useExchange';

function Comparison({ result }: { readonly result: OperationResult }): ReactNode {
  const bytes = Object.values(result.hostOutputs).reduce((sum, output) => sum + output.length, 0);
  const same = result.status === 0 ? `same ${formatCount(bytes)} bytes` : 'also returns −1';
  return (
    <>
      <strong className={result.matchesHost ? 'good' : 'bad'}>
        {result.matchesHost ? `✓ ${same}` : '✗ differs from the chip'}
      </strong>
      <span className="muted">in {formatMilliseconds(result.hostMilliseconds)}</span>
    </>
  );
}

export function HostPanel({ run }: PanelProps): ReactNode {
  const { results } = run;
  const stopped = hasEnded(run);
  const secret = wasRefused(results) ? undefined : results.decaps?.hostOutputs.ss;
  return (
    <section className="host page-only" aria-label="WASM host">
      <h2>
        <Term of="host">WASM host</Term>
      </h2>
      <dl className="figure small">
        {KEM_OPERATIONS.map((op) => (
          <div key={op}>
            <dt>{OPERATION_LABELS[op]}</dt>
            <dd>
              {results[op] ? (
                <Comparison result={results[op]} />
              ) : (
                <span className="muted">{stopped ? 'not run' : 'waiting for the chip'}</span>
              )}
            </dd>
          </div>
        ))}
        <div>
          <dt>Its secret for Alice</dt>
          <dd>
            {secret ? (
              <code title={toHex(secret)}>{toHex(secret.subarray(0, 7))}…</code>
            ) : (
              <span className="muted">{stopped ? 'none' : 'not yet known'}</span>
            )}
          </dd>
        </div>
      </dl>
    </section>
  );
}
