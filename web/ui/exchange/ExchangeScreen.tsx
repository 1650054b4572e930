import type { ReactNode } from 'react';
import { isDesign } from '../../core/run/catalogue';
import { paperCovers } from '../../core/schemes/threebears/paper';
import { schemeNamed } from '../../core/schemes/schemes';
import { DesignNotices } from '../designs/DesignNotices';
import { withLinkedDesigns } from '../designs/withLinkedDesigns';
import { useLinkedState } from '../links/useLinkedState';
import { Term } from '../parts/Hint';
import { ImageAbout } from '../parts/ImagePicker';
import { Problem, ProblemList } from '../parts/Problem';
import { StrayDrop } from '../parts/StrayDrop';
import type { ScreenProps } from '../shell/screen-props';
import { BytesSection } from './BytesSection';
import { Controls } from './Controls';
import { exchangeLink } from './exchange-link';
import './exchange.css';
import { KnownAnswerSection } from './KnownAnswerSection';
import { PaperSection } from './PaperSection';
import { Stage } from './Stage';
import { TamperPanel } from './TamperPanel';
import { UnoSection } from './UnoSection';
import { useExchange } from './useExchange';
import { Verdict } from './Verdict';

export const ExchangeScreen = withLinkedDesigns(Exchange);

function Exchange({ images, values }: ScreenProps): ReactNode {
  const { state, problems, update } = useLinkedState(exchangeLink, values, images);
  const run = useExchange(state);
  const scheme = schemeNamed(state.image.scheme);
  const shared = { state, update, run, scheme };
  const inPaper = paperCovers(state.image) && !isDesign(state.image);

  return (
    <>
      <ProblemList of={problems} />
      <DesignNotices of={state.origin} />
      <StrayDrop />
      <div className="lede">
        <h1>
          Two simulated <Term of="avr">8-bit chips</Term> run real firmware to agree on a secret,
          using the {scheme.classical ? 'classical' : <Term of="postQuantum">post-quantum</Term>}{' '}
          <Term of="kem">KEM</Term> {scheme.commonName ?? scheme.label}.
        </h1>
        <p className="muted small">This is for study, not for protecting data.</p>
      </div>
      <div className="stack chooser">
        <Controls {...shared} images={images} />
        <ImageAbout image={state.image} />
      </div>
      {run.error && <Problem onRetry={run.restart}>{run.error}</Problem>}
      <Stage {...shared} />
      <div className="aftermath">
        <Verdict {...shared} />
        <TamperPanel {...shared} />
      </div>
      <BytesSection {...shared} />
      <UnoSection state={state} update={update} />
      {inPaper && (
        <PaperSection
          images={images}
          clockMHz={state.clockMHz}
          waiting={run.status === 'running' && !run.paused && !state.paced}
        />
      )}
      {scheme.digests && <KnownAnswerSection key={state.image.id} image={state.image} />}
    </>
  );
}
