import { useState, type ReactNode } from 'react';
import { formatCount, formatSigned } from '../../../core/base/format';
import type { BitMargin, Decision, Margins } from '../../../core/schemes/protocol/data';
import { Term } from '../../parts/Hint';
import { percent } from '../../parts/shares';
import { Agreement } from '../Agreement';
import { Picker } from '../threebears/limbs/Picker';
import { UnitBits } from './FlipBar';
import './grids.css';
import { Meter, Panel, type SceneProps } from './parts';

/** The first and last difference that read as 0, and as 1. */
function bandsOf({ modulus, lowest, lowestOne }: Decision): string[][] {
  const bands = [
    [lowest, lowestOne - 1],
    [lowestOne, lowest + modulus - 1],
  ];
  return bands.map((band) => band.map(formatSigned));
}

/** The bit that the tampering moved furthest, or else the closest call. */
function mostTelling({ margins, unflipped, closest, decision: { modulus } }: Margins): number {
  const moves = (unflipped ?? []).map(({ difference }, i) => {
    const move = Math.abs(difference - margins[i].difference);
    return Math.min(move, modulus - move);
  });
  const furthest = Math.max(0, ...moves);
  return furthest > 0 ? moves.indexOf(furthest) : closest;
}

function Dots({ margins, unflipped, inverted, bits, decision }: Margins): ReactNode {
  const heightOf = ({ difference }: BitMargin): string =>
    `${100 - (100 * (difference - decision.lowest + 0.5)) / decision.modulus}%`;
  return (
    <svg aria-hidden>
      {['0%', '50%', '100%'].map((y) => (
        <line key={y} className="boundary" x2="100%" y1={y} y2={y} />
      ))}
      {margins.map((margin, i) => {
        const [x, y] = [percent(i + 0.5, margins.length), heightOf(margin)];
        const isInverted = inverted.includes(i);
        return (
          <g key={i} data-inverted={isInverted || undefined}>
            {unflipped && (
              <line className="moved" x1={x} x2={x} y1={heightOf(unflipped[i])} y2={y} />
            )}
            <circle
              cx={x}
              cy={y}
              r={isInverted ? 5 : 3}
              data-read={i < (bits?.length ?? 0) || undefined}
            />
          </g>
        );
      })}
    </svg>
  );
}

export function MarginsPanels({ scene, action, tampering }: SceneProps<Margins>): ReactNode {
  const { decision, margins, unflipped, closest, bits, agrees } = scene;
  const [chosen, setChosen] = useState<number>();
  const picked = chosen ?? mostTelling(scene);
  const { received, mask, maskIndex, difference, distance } = margins[picked];
  const [zeros, ones] = bandsOf(decision);
  const carrier = tampering?.wire.fields.ct.at(-1);
  return (
    <>
      <Panel
        className="margins"
        title={
          <>
            Each bit’s distance from a <Term of="boundary">decision boundary</Term>
          </>
        }
        action={
          <span className="muted">
            ○ to be read · ● read by the chip
            {unflipped && ' · a line starts where the model puts it without the flips'}
          </span>
        }
      >
        <div className="margin-chart">
          <p className="bands figure" data-testid="boundaries">
            {[ones, zeros].map(([first, last], i) => (
              <span key={first}>
                <small>{last}</small>
                <strong>reads {1 - i}</strong>
                <small>{first}</small>
              </span>
            ))}
          </p>
          <Picker
            label="Bit"
            count={margins.length}
            value={picked}
            valueText={`Bit ${picked} is ${distance} from a boundary`}
            onChange={setChosen}
          >
            <div className="plot drawn-over">
              <Dots {...scene} />
            </div>
          </Picker>
          <p className="axis muted small spread">
            <span>bit 0</span>
            <span>height: {decision.formula}</span>
            <span>bit {margins.length - 1}</span>
          </p>
        </div>
        <p>
          The boundaries lie between {zeros[1]} and {ones[0]}, and between {ones[1]} and {zeros[0]},
          which are neighbours modulo {formatCount(decision.modulus)}.
        </p>
      </Panel>
      <Panel
        title={`Bit ${picked}${picked === closest ? ', the closest call' : ''}`}
        action={action}
      >
        <dl className="facts figure" data-testid="inspected">
          <dt>
            Its {decision.received} in the capsule{' '}
            {tampering && carrier && (
              <span data-screen-only>
                <UnitBits {...tampering} field={carrier} index={picked} />
              </span>
            )}
          </dt>
          <dd>{received}</dd>
          <dt>
            {decision.maskUnit} {maskIndex} of Alice’s mask
          </dt>
          <dd>{formatCount(mask)}</dd>
          <dt>
            {decision.formula}, modulo {formatCount(decision.modulus)}
          </dt>
          <dd>{formatSigned(difference)}</dd>
          <dt>Distance from a boundary</dt>
          <dd>{distance}</dd>
          <dt>The chip reads it as</dt>
          <dd>{bits?.at(picked) ?? '…'}</dd>
        </dl>
        {unflipped ? (
          <p data-testid="unflipped">
            Without the flips, the <Term of="model">model</Term> gets{' '}
            {formatSigned(unflipped[picked].difference)}, and reads {unflipped[picked].bit}.
          </p>
        ) : (
          <p className="muted">
            The best distance is {Math.floor(decision.modulus / 4)}. With its top bit flipped, a bit
            looks just as sure, in the wrong band.
          </p>
        )}
        <div className="last">
          <Agreement agrees={agrees} />
          {bits && <Meter count={{ done: bits.length, total: margins.length }} unit="bits read" />}
        </div>
      </Panel>
    </>
  );
}
