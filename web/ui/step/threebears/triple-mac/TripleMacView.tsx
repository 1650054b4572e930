import { useMemo, type ReactNode } from 'react';
import { REAL_SHAPE, TOY_SHAPE } from '../../../../core/schemes/threebears/model/shape';
import type { TripleMacData } from '../../../../core/schemes/threebears/views/triple-mac/data';
import { AlgorithmListing } from '../../AlgorithmListing';
import type { AlgorithmViewProps } from '../../view-props';
import { Accumulators } from './Accumulators';
import './accumulators.css';
import { Explanation } from './Explanation';
import { listingLines } from './listing-lines';
import { LongMultiplication } from './LongMultiplication';
import './panels.css';
import './paper.css';
import './triple-mac.css';

/** Algorithm 1, on the chip or on the toy model. */
export function TripleMacView(props: AlgorithmViewProps<TripleMacData>): ReactNode {
  const { data, onSeek } = props;
  const { source, misprint } = data;
  // Not `data.shape`, which is a new copy from the worker each frame.
  const lines = useMemo(
    () => listingLines(source === 'toy' ? TOY_SHAPE : REAL_SHAPE, misprint),
    [source, misprint],
  );
  return (
    <div className="tm-frame">
      <div className="triple-mac" data-source={source}>
        <LongMultiplication data={data} onSeek={onSeek} />
        <Accumulators data={data} />
        <Explanation {...props} />
        <section className="card tm-listing not-presented" aria-label="Algorithm 1">
          <AlgorithmListing
            {...props}
            title={misprint ? 'Algorithm 1, as printed' : 'Algorithm 1'}
            lines={lines}
            current={data.step.line}
          />
        </section>
      </div>
    </div>
  );
}
