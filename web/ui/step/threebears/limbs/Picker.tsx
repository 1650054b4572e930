import type { ReactNode } from 'react';
import './plots.css';

interface PickerProps {
  readonly label: string;
  readonly count: number;
  readonly value: number;
  /** What a screen reader says for the chosen item. */
  readonly valueText: string;
  readonly onChange: (value: number) => void;
  /** A picture of `count` equally wide items. */
  readonly children: ReactNode;
}

/** Chooses one item of a picture by pointer or arrow keys: a slider lies over it, unseen. */
export function Picker(props: PickerProps): ReactNode {
  const { label, count, value, valueText, onChange, children } = props;
  const width = 100 / count;
  return (
    <div className="picker">
      {children}
      <span className="picked" style={{ left: `${(value + 0.5) * width}%`, width: `${width}%` }} />
      <input
        type="range"
        aria-label={label}
        aria-valuetext={valueText}
        max={count - 1}
        value={value}
        style={{ left: `${width / 2}%`, width: `${100 - width}%` }}
        onChange={(event) => onChange(event.target.valueAsNumber)}
        // After a click, the arrow keys go back to stepping.
        onPointerUp={(event) => event.currentTarget.blur()}
      />
    </div>
  );
}
