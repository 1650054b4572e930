import type { MouseEvent, ReactNode } from 'react';
import { formatCount } from '../../../../core/base/format';
import {
  centred,
  COEFFICIENTS,
  LAYER_BUTTERFLIES,
  Q,
} from '../../../../core/schemes/ml-kem/model/ntt';
import type {
  ButterflyData,
  LayerData,
  NttData,
} from '../../../../core/schemes/ml-kem/views/ntt/data';
import { Term } from '../../../parts/Hint';
import { leaveFocus } from '../../../parts/pointer';
import { shareAcross } from '../../../parts/shares';
import { Tick } from '../../Agreement';
import { PROGRESS_WORDS, type ViewProps } from '../../view-props';
import './network.css';

/** Half the height of the smallest bar, so that a zero is still seen. */
const HAIRLINE = 0.05;

interface BarsProps {
  readonly values: LayerData['output'];
  /** Its two coefficients are marked. */
  readonly marked: ButterflyData | undefined;
}

function Bars({ values, marked }: BarsProps): ReactNode {
  const bars = values.map((value, i) => {
    if (value === undefined) return '';
    const height = centred(value) / (Q / 2);
    return `M${i} ${Math.min(-height, -HAIRLINE).toFixed(2)}h1V${Math.max(-height, HAIRLINE).toFixed(2)}h-1z`;
  });
  return (
    <svg
      aria-hidden
      className="ntt-bars"
      viewBox={`0 -1 ${COEFFICIENTS} 2`}
      preserveAspectRatio="none"
    >
      <path d={bars.join('')} />
      {marked && <path data-tone="a" d={`M${marked.aIndex + 0.5} -1v2`} />}
      {marked && <path data-tone="b" d={`M${marked.bIndex + 0.5} -1v2`} />}
    </svg>
  );
}

interface WiresProps {
  readonly layer: LayerData;
  readonly marked: ButterflyData | undefined;
  readonly onSeek: (cycle: number) => void;
}

/** Each group of butterflies is two crossing bands: each half reaches the other. */
function Wires({ layer: { distance, butterflyEnds }, marked, onSeek }: WiresProps): ReactNode {
  const bands = (from: number, to: number): string =>
    Array.from({ length: LAYER_BUTTERFLIES / distance }, (_, group) => {
      const left = 2 * distance * group;
      return `M${left + from} 0h${distance}L${left + to + distance} 1h${-distance}z`;
    }).join('');
  const wires = (from: number, to: number): string => `M${from + 0.5} 1V0L${to + 0.5} 1`;
  const onClick = (event: MouseEvent): void => {
    const place = Math.min(Math.floor(shareAcross(event) * COEFFICIENTS), COEFFICIENTS - 1);
    onSeek(butterflyEnds[distance * Math.floor(place / (2 * distance)) + (place % distance)]);
  };
  return (
    <svg
      className="ntt-wires"
      viewBox={`0 0 ${COEFFICIENTS} 1`}
      preserveAspectRatio="none"
      onClick={onClick}
    >
      <path d={bands(0, distance)} />
      <path d={bands(distance, 0)} />
      {marked && <path data-tone="a" d={wires(marked.aIndex, marked.bIndex)} />}
      {marked && <path data-tone="b" d={wires(marked.bIndex, marked.aIndex)} />}
    </svg>
  );
}

/** The input, then each layer's butterflies above what they stored. */
export function Network({ data, onSeek }: ViewProps<NttData>): ReactNode {
  const { input, layers, butterfly } = data;
  const largest = Math.max(...input.map((value) => Math.abs(centred(value))));
  const ifIn = (...near: number[]): ButterflyData | undefined =>
    near.includes(butterfly.layer) ? butterfly : undefined;
  return (
    <div className="ntt-network">
      <div className="ntt-row">
        <p>
          <Term means="Each bar is one coefficient in SRAM, drawn as its remainder modulo q between −1,664 and 1,664. Noise is so small that it looks flat.">
            256 coefficients
          </Term>
        </p>
        <div>
          <Bars values={input} marked={ifIn(0)} />
          {largest < HAIRLINE * (Q / 2) && (
            <span className="ntt-small">
              noise: all from −{largest} to {largest}
            </span>
          )}
        </div>
        <p className="ntt-cycles muted">Cycles</p>
      </div>
      {layers.map((layer, i) => (
        <div key={i} className="ntt-row" data-progress={layer.progress} data-testid="ntt-layer">
          <button
            aria-current={i === butterfly.layer ? 'step' : undefined}
            onMouseDown={leaveFocus}
            onClick={() => onSeek(layer.butterflyEnds[0])}
          >
            <strong>Layer {i + 1}</strong> <span>{layer.distance} apart</span>
            <span className="visually-hidden">, {PROGRESS_WORDS[layer.progress]}</span>
          </button>
          <div aria-hidden>
            <Wires layer={layer} marked={ifIn(i)} onSeek={onSeek} />
            <Bars values={layer.output} marked={ifIn(i, i + 1)} />
          </div>
          <p className="ntt-cycles figure">
            <Tick holds={layer.progress === 'done' || !layer.agrees ? layer.agrees : undefined} />
            {formatCount(layer.cycles)}
          </p>
        </div>
      ))}
    </div>
  );
}
