import type { ReactNode } from 'react';
import { explainOutcome } from '../../core/explain/outcome';
import { outcomeOf } from '../../core/kem/outcome';
import type { PanelProps } from './panel-props';

const RUNNING = {
  keygen:
    'Alice expands her private key into a matrix and noise, and multiplies them into a public key.',
  encaps:
    "Bob multiplies Alice's key by noise of his own, and hides a random message in the result.",
  decaps:
    "Alice multiplies Bob's capsule by her secret, which lets her read his message through the noise.",
};

function describe({ run, scheme }: PanelProps): { kind?: string; headline: string; why: string } {
  if (run.status === 'cancelled')
    return { headline: 'Cancelled', why: 'Run again to start from the beginning.' };
  if (run.status === 'failed')
    return { headline: 'The run failed', why: 'The message above says why.' };
  if (Object.values(run.results).some((result) => !result.matchesHost)) {
    return {
      kind: 'wrong',
      headline: 'The chip gave a wrong answer',
      why: 'Its bytes differ from those of the host build. The image may be damaged.',
    };
  }
  const outcome = outcomeOf(run.results);
  if (outcome) return explainOutcome(outcome, scheme);
  return { headline: run.paused ? 'Paused' : 'Running', why: RUNNING[run.active?.op ?? 'keygen'] };
}

/** One headline and its reason: what is happening, or what happened. */
export function Verdict(props: PanelProps): ReactNode {
  const { kind, headline, why } = describe(props);
  return (
    <div className="card verdict" role="status" data-kind={kind}>
      <h2>{headline}</h2>
      <p>{why}</p>
    </div>
  );
}
