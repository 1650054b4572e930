import type { ReactNode } from 'react';
import { Select } from './Select';

const USUAL_CLOCKS_MHZ = [1, 4, 8, 16, 20];

interface ClockPickerProps {
  readonly clockMHz: number;
  readonly onChange: (clockMHz: number) => void;
}

export function ClockPicker({ clockMHz, onChange }: ClockPickerProps): ReactNode {
  const clocks = [...new Set([...USUAL_CLOCKS_MHZ, clockMHz])].sort((a, b) => a - b);
  return (
    <Select
      label="Clock"
      options={clocks}
      labelOf={(clock) => `${clock} MHz`}
      value={clockMHz}
      onChange={onChange}
    />
  );
}
