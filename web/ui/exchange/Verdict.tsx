import type { ReactNode } from 'react';
import { isDesign } from '../../core/run/catalogue';
import { useViewPart } from '../present/views';
import { hasWrongAnswer } from './messages';
import type { PanelProps } from './useExchange';

function describe({ run, scheme, state }: PanelProps): {
  kind?: string;
  headline: string;
  why: string;
} {
  if (run.status === 'cancelled')
    return { headline: 'Cancelled', why: 'Run again to start from the beginning.' };
  if (run.status === 'failed')
    return { headline: 'The run failed', why: 'The message above says why.' };
  if (hasWrongAnswer(run.results)) {
    const cause = isDesign(state.image)
      ? 'The Workbench looks for the smallest input on which this design fails.'
      : 'The image may be damaged.';
    return {
      kind: 'wrong',
      headline: 'The chip gave a wrong answer',
      why: `Its bytes differ from those of the host build. ${cause}`,
    };
  }
  return (
    run.explanation ?? {
      headline: run.paused ? 'Paused' : 'Running',
      why: scheme.story.running[run.active?.op ?? 'keygen'],
    }
  );
}

/** One headline and its reason: what is happening, or what happened. */
export function Verdict(props: PanelProps): ReactNode {
  const { kind, headline, why } = describe(props);
  const key = useViewPart('key', 'stage');
  return (
    <div {...key} data-presented className="card verdict" role="status" data-kind={kind}>
      <h2>{headline}</h2>
      <p>{why}</p>
    </div>
  );
}
