import type { ReactNode } from 'react';

const USUAL_CLOCKS_MHZ = [1, 4, 8, 16, 20];

interface ClockPickerProps {
  readonly clockMHz: number;
  readonly onChange: (clockMHz: number) => void;
}

export function ClockPicker({ clockMHz, onChange }: ClockPickerProps): ReactNode {
  const clocks = [...new Set([...USUAL_CLOCKS_MHZ, clockMHz])].sort((a, b) => a - b);
  return (
    <select
      aria-label="Clock"
      value={clockMHz}
      onChange={(event) => onChange(Number(event.target.value))}
    >
      {clocks.map((clock) => (
        <option key={clock} value={clock}>
          {clock} MHz
        </option>
      ))}
    </select>
  );
}
