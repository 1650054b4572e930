import type { ReactNode } from 'react';
import { countUp } from '../../../core/base/numbers';
import { LANE_BITS, LANES } from '../../../core/schemes/keccak/model';
import { nameOfLane } from '../../../core/schemes/keccak/views/names';
import { Select } from '../../parts/Select';

/** The bit that the panels follow, by its number in the state. */
export interface BitChoice {
  readonly bit: number;
  readonly onBitChange: (bit: number) => void;
}

/** Does what a click on a bit does, for a keyboard or a finger. */
export function BitPicker(props: BitChoice & { readonly lanesOnly?: boolean }): ReactNode {
  const { bit, onBitChange, lanesOnly } = props;
  const [lane, z] = [Math.floor(bit / LANE_BITS), bit % LANE_BITS];
  return (
    <span className="keccak-picker row" data-screen-only>
      {!lanesOnly && (
        <Select
          label="Bit to follow"
          options={countUp(LANE_BITS)}
          labelOf={(option) => `bit ${option}`}
          value={z}
          onChange={(chosen) => onBitChange(LANE_BITS * lane + chosen)}
        />
      )}
      <Select
        label="Lane to follow"
        options={countUp(LANES)}
        labelOf={nameOfLane}
        value={lane}
        onChange={(chosen) => onBitChange(LANE_BITS * chosen + z)}
      />
    </span>
  );
}
