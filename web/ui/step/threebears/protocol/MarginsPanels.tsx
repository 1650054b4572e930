import { useState, type ReactNode } from 'react';
import { withMinus } from '../../../../core/base/format';
import { DIGIT_RADIX } from '../../../../core/schemes/threebears/model/digits';
import type { Margins } from '../../../../core/schemes/threebears/views/protocol/data';
import { Term } from '../../../parts/Hint';
import { percent } from '../../../parts/shares';
import { Agreement } from '../../Agreement';
import { Picker } from '../limbs/Picker';
import './grids.css';
import { Meter, Panel, type SceneProps } from './parts';

export function MarginsPanels({ scene, action }: SceneProps<Margins>): ReactNode {
  const { margins, closest, bits, agrees } = scene;
  const [chosen, setChosen] = useState<number>();
  const picked = chosen ?? closest;
  const { nibble, digit, digitIndex, difference, distance } = margins[picked];
  return (
    <>
      <Panel
        className="margins"
        title={
          <>
            Each bit’s distance from a <Term of="boundary">decision boundary</Term>
          </>
        }
        action={<span className="muted">○ to be read · ● read by the chip</span>}
      >
        <div className="margin-chart">
          <p className="bands">
            <span>
              <strong>reads 1</strong>
              <small>near {DIGIT_RADIX / 2}</small>
            </span>
            <span>
              <strong>reads 0</strong>
              <small>near 0</small>
            </span>
          </p>
          <Picker
            label="Bit"
            count={margins.length}
            value={picked}
            valueText={`Bit ${picked} is ${distance} from a boundary`}
            onChange={setChosen}
          >
            <div className="plot drawn-over">
              <svg aria-hidden>
                {['0%', '50%', '100%'].map((y) => (
                  <line key={y} className="boundary" x2="100%" y1={y} y2={y} />
                ))}
                {margins.map(({ position }, i) => (
                  <circle
                    key={i}
                    cx={percent(i + 0.5, margins.length)}
                    cy={`${100 - (100 * (position + 0.5)) / DIGIT_RADIX}%`}
                    r={3}
                    data-read={i < bits.length || undefined}
                  />
                ))}
              </svg>
              <span className="boundary-label">boundary</span>
            </div>
          </Picker>
          <p className="axis muted small spread">
            <span>bit 0</span>
            <span>height: 64 × nibble − digit of C</span>
            <span>bit {margins.length - 1}</span>
          </p>
        </div>
      </Panel>
      <Panel
        title={`Bit ${picked}${picked === closest ? ', the closest call' : ''}`}
        action={action}
      >
        <dl className="facts figure" data-testid="inspected">
          <dt>
            Its <Term of="nibble">nibble</Term>, from Bob
          </dt>
          <dd>{nibble}</dd>
          <dt>Digit {digitIndex} of Alice’s C</dt>
          <dd>{digit}</dd>
          <dt>64 × nibble − digit, modulo {DIGIT_RADIX}</dt>
          <dd>{withMinus(difference)}</dd>
          <dt>Distance from a boundary</dt>
          <dd>{distance}</dd>
          <dt>The chip reads it as</dt>
          <dd>{bits.at(picked) ?? '…'}</dd>
        </dl>
        <p className="muted">
          The best distance is {DIGIT_RADIX / 4}. A nibble whose top bit was flipped on the wire
          looks just as sure, in the wrong band.
        </p>
        <div className="last">
          <Agreement agrees={agrees} />
          <Meter count={{ done: bits.length, total: margins.length }} unit="bits read" />
        </div>
      </Panel>
    </>
  );
}
