import type { ReactNode } from 'react';
import { formatCount } from '../../../../core/base/format';
import type {
  Focus,
  KaratsubaData,
} from '../../../../core/schemes/threebears/views/karatsuba/data';
import { Term } from '../../../parts/Hint';
import { Switch } from '../../../parts/Switch';
import { Agreement } from '../../Agreement';
import { CardsView } from '../../CardsView';
import type { AlgorithmViewProps } from '../../view-props';
import './karatsuba.css';
import { Listing } from './Listing';
import { MemoryPanel } from './MemoryPanel';
import { SpeedPanel } from './SpeedPanel';
import './step-panel.css';
import { StepPanel } from './StepPanel';
import { Tree } from './Tree';

const PANELS = [
  { value: 'step', label: 'This step', Panel: StepPanel },
  { value: 'speed', label: 'Why faster', Panel: SpeedPanel },
  { value: 'memory', label: 'Why more RAM', Panel: MemoryPanel },
] as const;

function titleOf(focus: Focus): string {
  if (focus.kind === 'result') return 'The result';
  return focus.kind === 'mac' ? 'The whole MAC' : focus.name;
}

export function KaratsubaView(props: AlgorithmViewProps<KaratsubaData>): ReactNode {
  const { data, onSeek, detail, onDetailChange } = props;
  const { value: panel, Panel } = PANELS.find(({ value }) => value === detail.panel) ?? PANELS[0];
  const { wordProducts, wordProductsSoFar } = data.cost;
  return (
    <CardsView name="karatsuba">
      <div className="card k-overview">
        <header>
          <h2>
            <Term of="karatsuba">Karatsuba</Term> tree
          </h2>
          <span className="muted figure" data-testid="word-products">
            {formatCount(wordProductsSoFar)} of {formatCount(wordProducts[3])} word products so far
          </span>
          <span className="push">
            <Term means="The word products that a MAC would need if the numbers of this level were multiplied word by word, with no more splitting.">
              Word products if splitting stops here
            </Term>
          </span>
        </header>
        <Tree data={data} onSeek={onSeek} />
      </div>
      <div className="card k-detail">
        <header>
          <h2 className="figure" data-testid="focus">
            {titleOf(data.focus)}
          </h2>
          <Agreement
            agrees={!data.disagreement}
            toy={data.source === 'toy'}
            compared="Operands, differences and products read from the chip are compared with it."
          >
            {data.disagreement}
          </Agreement>
          <span className="push">
            <Switch
              label="Panel"
              options={PANELS}
              value={panel}
              onChange={(chosen) => onDetailChange({ panel: chosen })}
            />
          </span>
        </header>
        <Panel data={data} />
      </div>
      <Listing {...props} />
    </CardsView>
  );
}
