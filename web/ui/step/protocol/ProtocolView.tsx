import type { ReactNode } from 'react';
import type { ProtocolData } from '../../../core/schemes/protocol/data';
import { Hint } from '../../parts/Hint';
import type { AlgorithmViewProps, ViewProps } from '../view-props';
import { HashPanel, PlanPanel, ResultsPanel, WorkPanel } from './Asides';
import { BoardPanel } from './BoardPanel';
import { CodePanels, NibblesPanels } from './CodeWordPanels';
import { FlipBar, type Tampering } from './FlipBar';
import { MarginsPanels } from './MarginsPanels';
import './protocol.css';
import { SpongePanel } from './SpongePanel';

export function ProtocolView(props: AlgorithmViewProps<ProtocolData>): ReactNode {
  const { data, flips, onFlipsChange, detail, onDetailChange } = props;
  const { wire } = data;
  const tampering = wire && flips && onFlipsChange && { wire, flips, onFlipsChange };
  const flipping = detail.panel === 'flip';
  return (
    <section className="protocol-view" aria-label="Protocol">
      <header className="column">
        <div className="plan-row">
          <Plan {...props} />
          {tampering && (
            <button
              className="button"
              aria-expanded={flipping}
              data-screen-only
              onClick={() => onDetailChange({ panel: flipping ? undefined : 'flip' })}
            >
              Flip bits
            </button>
          )}
        </div>
        {tampering && flipping && <FlipBar key={wire.message} {...tampering} />}
      </header>
      <Panels {...props} tampering={tampering} />
    </section>
  );
}

function Plan({ data, onSeek }: ViewProps<ProtocolData>): ReactNode {
  return (
    <ol className="bare plan" aria-label="Plan">
      {data.plan.map(({ title, detail, explanation, start, progress }, i) => (
        <li key={start}>
          <Hint text={explanation}>
            <button
              data-progress={progress}
              aria-current={progress === 'active' ? 'step' : undefined}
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
function Panels(props: ViewProps<ProtocolData> & { readonly tampering?: Tampering }): ReactNode {
  const { data, onSeek, tampering } = props;
  const { scene, stepEnd, verdict, plan, notation } = data;
  const finish = (
    <button
      className="button"
      data-screen-only
      disabled={stepEnd === undefined}
      onClick={() => stepEnd !== undefined && onSeek(stepEnd)}
    >
      Finish step
    </button>
  );
  const shared = { verdict, notation, tampering, action: finish, onSeek };
  switch (scene.kind) {
    case 'board': {
      const { aside, board } = scene;
      return (
        <>
          <BoardPanel scene={board} {...shared} />
          {aside.kind === 'plan' && <PlanPanel scene={plan} {...shared} />}
          {aside.kind === 'sponge' && <SpongePanel sponge={aside} action={finish} />}
          {aside.kind === 'work' && <WorkPanel scene={aside} {...shared} />}
          {aside.kind === 'results' && <ResultsPanel scene={aside} {...shared} />}
        </>
      );
    }
    case 'hash':
      return (
        <>
          <SpongePanel sponge={scene.sponge} large />
          <HashPanel scene={scene} {...shared} />
        </>
      );
    case 'margins':
      return <MarginsPanels scene={scene} {...shared} />;
    case 'code':
      return <CodePanels scene={scene} {...shared} />;
    case 'nibbles':
      return <NibblesPanels scene={scene} {...shared} />;
  }
}
