import type { ReactNode } from 'react';
import { formatCount } from '../../../../core/base/format';
import {
  COEFFICIENTS,
  LAYER_BUTTERFLIES,
  LAYERS,
  Q,
} from '../../../../core/schemes/ml-kem/model/ntt';
import type { NttData } from '../../../../core/schemes/ml-kem/views/ntt/data';
import { titleOf } from '../../../../core/schemes/ml-kem/views/ntt/sentence';
import { Hint, Term } from '../../../parts/Hint';
import { Switch } from '../../../parts/Switch';
import { leaveFocus } from '../../../parts/pointer';
import { Agreement } from '../../Agreement';
import { CardsView } from '../../CardsView';
import type { PanelViewProps, ViewProps } from '../../view-props';
import { Butterfly } from './Butterfly';
import { Network } from './Network';
import './ntt.css';
import { Numbers } from './Numbers';

const PANELS = [
  { value: 'layers', label: 'Layers', Panel: Network },
  { value: 'numbers', label: 'Numbers', Panel: Numbers },
] as const;

/** Three transforms, and five multiplications for each pair. */
const MULTIPLICATIONS = (3 * LAYERS + 5) * LAYER_BUTTERFLIES;

function Transforms({ data, onSeek }: ViewProps<NttData>): ReactNode {
  return (
    <div className="ntt-transforms row" role="group" aria-label="This operation's transforms">
      {data.transforms.map((transform, i) => (
        <Hint key={i} text={`${titleOf(transform)}, ${transform.about}`}>
          <button
            className="button"
            aria-label={titleOf(transform)}
            aria-pressed={i === data.current}
            onMouseDown={leaveFocus}
            onClick={() => onSeek(transform.start)}
          >
            {transform.inverse ? `→ ${transform.name}` : `${transform.name} →`}
          </button>
        </Hint>
      ))}
    </div>
  );
}

export function NttView(props: PanelViewProps<NttData>): ReactNode {
  const { data, onSeek, detail, onDetailChange } = props;
  const { value: panel, Panel } = PANELS.find(({ value }) => value === detail.panel) ?? PANELS[0];
  const { butterfly } = data;
  const wrongLayer = data.layers.findIndex(({ agrees }) => !agrees);
  const transform = data.transforms[data.current];
  return (
    <CardsView name="ntt">
      <div className="card">
        <header>
          <h2 data-testid="ntt-title">
            <Term of="ntt">{titleOf(transform)}</Term>
          </h2>
          <Transforms data={data} onSeek={onSeek} />
          <span className="push muted figure">
            {formatCount(transform.end - transform.start)} cycles
          </span>
          <Switch
            label="Panel"
            options={PANELS}
            value={panel}
            onChange={(chosen) => onDetailChange({ panel: chosen })}
          />
        </header>
        <Panel data={data} onSeek={onSeek} />
      </div>
      <div className="card">
        <header>
          <h2 className="figure" data-testid="focus">
            <Term of="butterfly">Butterfly</Term> {butterfly.index + 1} of {LAYER_BUTTERFLIES}
          </h2>
          <Agreement
            agrees={wrongLayer < 0 && butterfly.agrees}
            compared="Here it is the transform of FIPS 203, from the same input. Every coefficient that the chip has stored is compared with it, modulo q."
          >
            {wrongLayer >= 0 && `See layer ${wrongLayer + 1}.`}
          </Agreement>
        </header>
        <Butterfly data={data} />
        <p className="ntt-note muted figure">
          Modulo q = {formatCount(Q)}, left{' '}
          <Term means="Any number with the right remainder will do, so the chip saves the time of reducing it as long as it fits 16 bits. Below each is its remainder modulo q.">
            unreduced
          </Term>
          {transform.inverse && (
            <>
              {' '}
              and{' '}
              <Term means="The standard ends its inverse by dividing by 128. This firmware has already done so, while scaling one factor of the product.">
                prescaled
              </Term>
            </>
          )}
          . By NTT,{' '}
          <Term means="Two transforms and one inverse, of 896 butterflies each, and 5 multiplications for each of 128 pairs. Long multiplication takes 256 × 256. ML-KEM saves more, by keeping its keys transformed.">
            a product
          </Term>{' '}
          takes {formatCount(MULTIPLICATIONS)} multiplications, not {formatCount(COEFFICIENTS ** 2)}
          .
        </p>
      </div>
    </CardsView>
  );
}
