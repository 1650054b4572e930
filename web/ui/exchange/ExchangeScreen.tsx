import { useMemo, type ReactNode } from 'react';
import { schemeNamed } from '../../core/kem/schemes';
import { Term } from '../parts/Hint';
import { Problem } from '../parts/Problem';
import { navigate } from '../shell/location';
import type { ScreenProps } from '../shell/screen-props';
import { BytesSection } from './BytesSection';
import { Controls } from './Controls';
import { exchangeLink, readExchangeLink, type UpdateExchange } from './exchange-link';
import './exchange.css';
import { KnownAnswerSection } from './KnownAnswerSection';
import { PaperSection } from './PaperSection';
import { Stage } from './Stage';
import { TamperPanel } from './TamperPanel';
import { useExchange } from './useExchange';
import { Verdict } from './Verdict';

export function ExchangeScreen({ images, values }: ScreenProps): ReactNode {
  const { state, problems } = useMemo(() => readExchangeLink(values, images), [values, images]);
  const update: UpdateExchange = (change, history) =>
    navigate(exchangeLink({ ...state, ...change }), history);
  const run = useExchange(state, state.paced ? state.clockMHz : undefined);
  const shared = { state, update, run, scheme: schemeNamed(state.image.scheme) };

  return (
    <>
      {problems.map((problem) => (
        <Problem key={problem}>{problem}</Problem>
      ))}
      <div className="lede">
        <h1>
          Two simulated <Term of="avr">8-bit chips</Term> run real firmware to agree on a secret,
          using the <Term of="postQuantum">post-quantum</Term> <Term of="kem">KEM</Term> ThreeBears.
        </h1>
        <p className="muted small">This is for study, not for protecting data.</p>
      </div>
      <Controls {...shared} images={images} />
      {run.error && <Problem onRetry={run.restart}>{run.error}</Problem>}
      <Stage {...shared} />
      <div className="aftermath">
        <Verdict {...shared} />
        <TamperPanel {...shared} />
      </div>
      <BytesSection {...shared} />
      <PaperSection
        images={images}
        clockMHz={state.clockMHz}
        waiting={run.status === 'running' && !run.paused && !state.paced}
      />
      <KnownAnswerSection key={state.image.id} image={state.image} />
    </>
  );
}
