import { useMemo, type MouseEvent, type ReactNode } from 'react';
import { bitIn } from '../../../core/base/bytes';
import { formatCount } from '../../../core/base/format';
import { clamp, countUp } from '../../../core/base/numbers';
import {
  bitOf,
  bytesOf,
  countOnes,
  LANE_BITS,
  laneAt,
  LANES,
  placeOf,
  STATE_BITS,
  type Lanes,
} from '../../../core/schemes/keccak/model';

/** A lane is a tile of 8 × 8 bits, with a gap of one bit to the next. */
const TILE = 8;
const PITCH = TILE + 1;
const SIDE = 5 * PITCH - 1;
/** Room for a ring round a bit at the edge. */
const MARGIN = 1;

function cornerOf(bit: number): [number, number] {
  const [x, y] = placeOf(Math.floor(bit / LANE_BITS));
  return [PITCH * x + (bit % TILE), PITCH * y + Math.floor((bit % LANE_BITS) / TILE)];
}

function squares(bits: readonly number[], side = 1): string {
  return bits.map((bit) => `M${cornerOf(bit).join(' ')}h${side}v${side}h-${side}z`).join('');
}

const TILES = squares(
  countUp(LANES).map((lane) => LANE_BITS * lane),
  TILE,
);

export interface Mark {
  readonly bits: readonly number[];
  readonly tone: 'a' | 'b' | 'result';
}

interface StateGridProps {
  readonly lanes: Lanes;
  readonly label: string;
  readonly marks?: readonly Mark[];
  /** The bit whose lane gets a frame. */
  readonly framed?: number;
  readonly onPick?: (bit: number) => void;
}

function bitUnder({ currentTarget, clientX, clientY }: MouseEvent<SVGSVGElement>): number {
  const point = new DOMPoint(clientX, clientY).matrixTransform(
    currentTarget.getScreenCTM()?.inverse(),
  );
  const [[x, column], [y, row]] = [point.x, point.y].map((coordinate) => {
    const cell = clamp(Math.floor(coordinate), 0, SIDE - 1);
    return [Math.floor(cell / PITCH), Math.min(cell % PITCH, TILE - 1)];
  });
  return LANE_BITS * laneAt(x, y) + TILE * row + column;
}

/** The 1,600 bits: x goes across and y down, and each row of a tile is a byte, lowest bit first. */
export function StateGrid({ lanes, label, marks = [], framed, onPick }: StateGridProps): ReactNode {
  const ones = useMemo(() => {
    const bytes = bytesOf(lanes);
    return squares(countUp(STATE_BITS).filter((bit) => bitIn(bytes, bit)));
  }, [lanes]);
  return (
    <div className="keccak-grid drawn-over" data-marked={marks.length > 0}>
      <svg
        viewBox={`${-MARGIN} ${-MARGIN} ${SIDE + 2 * MARGIN} ${SIDE + 2 * MARGIN}`}
        role="img"
        aria-label={`${label}: ${formatCount(countOnes(lanes))} of ${formatCount(STATE_BITS)} bits are filled`}
        data-pickable={onPick !== undefined}
        onClick={onPick && ((event) => onPick(bitUnder(event)))}
      >
        <path className="tiles" d={TILES} />
        <path className="ones" d={ones} />
        {framed !== undefined && (
          <path className="frame" d={squares([framed - (framed % LANE_BITS)], TILE)} />
        )}
        {marks.flatMap(({ bits, tone }) =>
          bits.map((bit) => {
            const [x, y] = cornerOf(bit);
            return (
              <circle
                key={`${tone} ${bit}`}
                data-tone={tone}
                data-one={bitOf(lanes, bit) === 1}
                cx={x + 0.5}
                cy={y + 0.5}
                r={tone === 'result' ? 1.15 : 0.9}
              />
            );
          }),
        )}
      </svg>
    </div>
  );
}
