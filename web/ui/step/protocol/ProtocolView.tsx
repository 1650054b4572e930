import type { ReactNode } from 'react';
import type { Chapter, ProtocolData } from '../../../core/views/protocol';
import { Hint } from '../../parts/Hint';
import type { ViewProps } from '../view-props';
import { BoardPanel } from './BoardPanel';
import { HashPanel, PlanPanel, ResultsPanel, WorkPanel } from './Asides';
import { CodePanels, NibblesPanels } from './CodeWordPanels';
import { MarginsPanels } from './MarginsPanels';
import { SpongePanel } from './SpongePanel';
import './protocol.css';

export function ProtocolView(props: ViewProps<ProtocolData>): ReactNode {
  const { data, onSeek } = props;
  return (
    <section className="protocol-view" aria-label="Protocol">
      <Plan chapters={data.plan} onSeek={onSeek} />
      <Scene {...props} />
    </section>
  );
}

interface PlanProps {
  readonly chapters: readonly Chapter[];
  readonly onSeek: (cycle: number) => void;
}

function Plan({ chapters, onSeek }: PlanProps): ReactNode {
  return (
    <ol className="bare plan" aria-label="Plan">
      {chapters.map(({ title, detail, explanation, start, progress }, i) => (
        <li key={title}>
          <Hint text={explanation}>
            <button
              data-progress={progress}
              aria-current={progress === 'current' ? 'step' : undefined}
              onClick={() => onSeek(start)}
            >
              <span className="number">{i + 1}</span>
              <strong>{title}</strong>
              <small>{detail}</small>
            </button>
          </Hint>
        </li>
      ))}
    </ol>
  );
}

/** A large panel for what matters now, and a small one beside it. */
function Scene({ data, onSeek }: ViewProps<ProtocolData>): ReactNode {
  const { scene, stepEnd, verdict, plan } = data;
  const finish = (
    <button
      className="button"
      disabled={stepEnd === undefined}
      onClick={() => stepEnd !== undefined && onSeek(stepEnd)}
    >
      Finish step
    </button>
  );
  switch (scene.kind) {
    case 'board': {
      const { aside, board } = scene;
      return (
        <>
          <BoardPanel board={board} onSeek={onSeek} />
          {aside.kind === 'plan' && (
            <PlanPanel chapters={plan} onStart={() => onSeek(aside.firstStep)} />
          )}
          {aside.kind === 'sponge' && <SpongePanel sponge={aside} action={finish} />}
          {aside.kind === 'work' && <WorkPanel work={aside} action={finish} />}
          {aside.kind === 'results' && (
            <ResultsPanel results={aside} verdict={verdict} action={finish} />
          )}
        </>
      );
    }
    case 'hash':
      return (
        <>
          <SpongePanel sponge={scene.sponge} large />
          <HashPanel hash={scene} verdict={verdict} action={finish} />
        </>
      );
    case 'margins':
      return <MarginsPanels scene={scene} action={finish} />;
    case 'code':
      return <CodePanels code={scene} action={finish} onSeek={onSeek} />;
    case 'nibbles':
      return <NibblesPanels scene={scene} verdict={verdict} action={finish} />;
  }
}
