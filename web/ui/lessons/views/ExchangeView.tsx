import type { ReactNode } from 'react';
import { exchangeLink } from '../../exchange/exchange-link';
import { Stage } from '../../exchange/Stage';
import { TamperPanel } from '../../exchange/TamperPanel';
import { useExchange } from '../../exchange/useExchange';
import { Verdict } from '../../exchange/Verdict';
import { useUnlinkedState } from '../../links/useLinkedState';
import { Problem } from '../../parts/Problem';
import type { Exchanged } from '../runs';

const PANELS = { stage: Stage, verdict: Verdict, tamper: TamperPanel };

interface ExchangeViewProps {
  readonly of: Exchanged;
  readonly show?: readonly (keyof typeof PANELS)[];
}

/** Panels of the Exchange screen. Bits can be flipped here too, and then it runs again. */
export function ExchangeView({ of, show = ['stage'] }: ExchangeViewProps): ReactNode {
  const { state, update } = useUnlinkedState(of.state);
  const run = useExchange(state, of.results);
  const replay = (): void => {
    update({ ...of.state, paced: true });
    run.restart();
  };
  return (
    <div className="lesson-exchange stack">
      {run.error && <Problem onRetry={run.restart}>{run.error}</Problem>}
      {show.map((name) => {
        const Panel = PANELS[name];
        return <Panel key={name} state={state} update={update} run={run} scheme={of.scheme} />;
      })}
      <div className="lesson-tools row small">
        <button className="button" data-screen-only onClick={replay}>
          Run again, at the chip’s pace
        </button>
        <a data-screen-only href={exchangeLink.write(state)}>
          Open in Exchange
        </a>
      </div>
    </div>
  );
}
