import type { ReactNode } from 'react';
import { formatCount, hexDigits, plural } from '../../../core/base/format';
import { countUp } from '../../../core/base/numbers';
import {
  bitOf,
  byteBeforeRho,
  LANE_BITS,
  laneAt,
  LETTERS,
  movedTo,
  OFFSETS,
} from '../../../core/schemes/keccak/model';
import type { KeccakData, SliceData } from '../../../core/schemes/keccak/views/data';
import { nameOfLane } from '../../../core/schemes/keccak/views/names';
import { Term } from '../../parts/Hint';
import { leaveFocus } from '../../parts/pointer';
import type { ViewProps } from '../view-props';
import { BitPicker, type BitChoice } from './BitPicker';

const FIVE = countUp(5);
const EIGHT = countUp(8);

interface SlicePanelProps extends ViewProps<KeccakData>, BitChoice {
  readonly slice: SliceData;
  /** The recorded cycles of a permutation by the plain kernel. */
  readonly plainCycles: number | undefined;
}

function describeMoment({ after, index }: SliceData): string {
  if (after === 'theta') return `after ${index === 0 ? 'half of ' : ''}the next round’s θ`;
  return after === 'load' ? 'as loaded' : `after ${LETTERS[after]}`;
}

function Registers({ slice, onSeek, bit }: SlicePanelProps): ReactNode {
  const { index, cycle, bytes, starts } = slice;
  const followed = movedTo(Math.floor(bit / LANE_BITS));
  return (
    <div className="keccak-registers column">
      <div className="row" role="group" aria-label="This round's slices">
        <strong>
          <Term of="slice">Slice</Term>
        </strong>
        {starts.map((start, j) => (
          <button
            key={j}
            className="button"
            aria-label={`Slice ${j}`}
            aria-pressed={j === index}
            onMouseDown={leaveFocus}
            onClick={() => onSeek(start)}
          >
            {j}
          </button>
        ))}
      </div>
      <table data-testid="slice" aria-label={`Byte ${index} of each lane, x across and y down`}>
        <tbody>
          {FIVE.map((y) => (
            <tr key={y}>
              {FIVE.map((x) => laneAt(x, y)).map((lane) => (
                <td key={lane} data-followed={lane === followed}>
                  <span className="muted">
                    {bytes[lane].register === undefined ? 'RAM' : `r${bytes[lane].register}`}
                  </span>{' '}
                  <code data-complemented={bytes[lane].complemented}>
                    {hexDigits(bytes[lane].value, 2)}
                  </code>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p className="muted">
        Byte {index} of each lane {describeMoment(slice)}, read at cycle {formatCount(cycle)}. A bar
        marks a{' '}
        <Term means="The register holds the NOT of the true byte. With the right bytes kept so, χ needs almost no NOT instruction.">
          complemented
        </Term>{' '}
        one.
      </p>
    </div>
  );
}

interface LaneTileProps {
  readonly title: string;
  readonly lane: bigint;
  readonly column: number;
}

/** A row is a byte in the standard order, and a column is an interleaved byte. */
function LaneTile({ title, lane, column }: LaneTileProps): ReactNode {
  const bits = EIGHT.map((k) => bitOf([lane], 8 * k + column)).join(' ');
  return (
    <figure>
      <figcaption>
        <strong>{title}:</strong> byte {column}
      </figcaption>
      <div className="keccak-grid drawn-over" data-marked>
        <svg viewBox="-0.2 -0.2 8.4 8.4" role="img" aria-label={`Column ${column} is ${bits}`}>
          <rect className="tiles" width={8} height={8} />
          {countUp(LANE_BITS)
            .filter((z) => bitOf([lane], z))
            .map((z) => (
              <rect
                key={z}
                className={z % 8 === column ? 'chosen' : 'ones'}
                x={(z % 8) + 0.08}
                y={Math.floor(z / 8) + 0.08}
                width={0.84}
                height={0.84}
              />
            ))}
          <rect className="frame" x={column} width={1} height={8} />
        </svg>
      </div>
    </figure>
  );
}

/** The 25 bytes in registers, and why interleaving lets them stay there through a round. */
export function SlicePanel(props: SlicePanelProps): ReactNode {
  const { data, slice, plainCycles, bit, onBitChange } = props;
  const { states, total, conversionCycles } = data;
  const lane = Math.floor(bit / LANE_BITS);
  const from = byteBeforeRho(lane, slice.index);
  const turn = Math.floor((from + OFFSETS[lane]) / 8) % 8;
  return (
    <div className="keccak-slice">
      <Registers {...props} />
      <div className="column">
        <div className="keccak-states">
          <LaneTile title="Before ρ" lane={states.theta.lanes[lane]} column={from} />
          <LaneTile title="After ρ" lane={states.pi.lanes[movedTo(lane)]} column={slice.index} />
          <BitPicker bit={bit} onBitChange={onBitChange} lanesOnly />
        </div>
        <p data-testid="interleaving">
          In a lane’s tile, a row is a byte as usual. <Term of="interleaving">Interleaving</Term>{' '}
          makes each column a byte. ρ rotates {nameOfLane(lane)} by {plural(OFFSETS[lane], 'place')}
          , but a column stays whole: byte {from} becomes byte {slice.index}, turned by {turn}.
        </p>
        <p>
          So a rotation needs one register, not eight, and a slice goes through all five steps
          between one load and one store. Loads and stores take{' '}
          {formatCount(total?.memoryCycles ?? 0)} cycles of this round. The price is converting the
          lanes, which takes {formatCount(conversionCycles)} cycles with the entry and the exit.
          {plainCycles !== undefined &&
            ` The plain kernel does not, yet takes ${formatCount(plainCycles)} cycles in all.`}
        </p>
      </div>
    </div>
  );
}
