import { useEffect, useRef, type ReactNode } from 'react';
import { keepInView } from '../parts/keep-in-view';
import './listing.css';
import type { Breaking } from './view-props';

export interface ListingLine {
  readonly number: number;
  readonly text: ReactNode;
  /** How many loops enclose it. */
  readonly indent?: number;
  /** Whether a run ever stops there. A line such as "end for" may have no code of its own. */
  readonly breakable: boolean;
}

interface AlgorithmListingProps extends Breaking {
  readonly title: ReactNode;
  readonly lines: readonly ListingLine[];
  readonly current: number | undefined;
}

/** Pseudocode that keeps its current line in view. A line's number toggles a breakpoint. */
export function AlgorithmListing(props: AlgorithmListingProps): ReactNode {
  const { title, lines, current, breakLines, onBreakLinesChange } = props;
  const toggled = (line: number): number[] =>
    breakLines.includes(line)
      ? breakLines.filter((other) => other !== line)
      : [...breakLines, line];
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    const box = list.current;
    const line = box?.querySelector<HTMLElement>('[aria-current]');
    if (box && line) keepInView(box, line.offsetTop, line.offsetHeight, line.offsetHeight);
  }, [current]);

  return (
    <div className="listing">
      <h3>{title}</h3>
      <ol className="bare" ref={list}>
        {lines.map(({ number, text, indent = 0, breakable }) => (
          <li key={number} aria-current={number === current ? 'step' : undefined}>
            <button
              disabled={!breakable}
              title={breakable ? 'Toggle a breakpoint' : undefined}
              aria-label={`Breakpoint on line ${number}`}
              aria-pressed={breakLines.includes(number)}
              onClick={() => onBreakLinesChange(toggled(number))}
            >
              {number}
            </button>
            <span style={{ paddingLeft: `${0.7 * indent}em` }}>{text}</span>
          </li>
        ))}
      </ol>
    </div>
  );
}
