import type { ReactNode } from 'react';
import type { ProtocolData } from '../../../../core/schemes/threebears/views/protocol/data';
import { Hint } from '../../../parts/Hint';
import type { ViewProps } from '../../view-props';
import { HashPanel, PlanPanel, ResultsPanel, WorkPanel } from './Asides';
import { BoardPanel } from './BoardPanel';
import { CodePanels, NibblesPanels } from './CodeWordPanels';
import { MarginsPanels } from './MarginsPanels';
import './protocol.css';
import { SpongePanel } from './SpongePanel';

export function ProtocolView(props: ViewProps<ProtocolData>): ReactNode {
  return (
    <section className="protocol-view" aria-label="Protocol">
      <Plan {...props} />
      <Panels {...props} />
    </section>
  );
}

function Plan({ data, onSeek }: ViewProps<ProtocolData>): ReactNode {
  return (
    <ol className="bare plan" aria-label="Plan">
      {data.plan.map(({ title, detail, explanation, start, progress }, i) => (
        <li key={title}>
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
function Panels({ data, onSeek }: ViewProps<ProtocolData>): ReactNode {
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
  const shared = { verdict, action: finish, onSeek };
  switch (scene.kind) {
    case 'board': {
      const { aside, board } = scene;
      return (
        <>
          <BoardPanel data={board} onSeek={onSeek} />
          {aside.kind === 'plan' && <PlanPanel data={plan} onSeek={onSeek} />}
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
