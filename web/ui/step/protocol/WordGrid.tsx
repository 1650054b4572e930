import type { ReactNode } from 'react';
import { MESSAGE_BITS, WORD_BITS } from '../../../core/schemes/threebears/model/melas';
import './grids.css';

const COLUMNS = 32;

export interface Cell {
  readonly text: string;
  readonly filled?: boolean;
  readonly mark?: 'cursor' | 'expected' | 'flipped' | 'differs';
  readonly passed?: boolean;
}

interface WordGridProps {
  /** The text equivalent. */
  readonly label: string;
  /** How many bits the word has, if not the Melas code's. */
  readonly length?: number;
  readonly cellAt: (bit: number) => Cell;
}

/** One cell for each bit of the code word. The check bits are the last row. */
export function WordGrid({ label, length = WORD_BITS, cellAt }: WordGridProps): ReactNode {
  const cells = Array.from({ length }, (_, bit) => {
    const { text, filled, mark, passed } = cellAt(bit);
    return [
      bit % COLUMNS === 0 && (
        <small key={`row ${bit}`} className="row-start">
          {bit}
        </small>
      ),
      <span
        key={bit}
        data-filled={filled || undefined}
        data-mark={mark}
        data-passed={passed || undefined}
      >
        {text}
      </span>,
    ];
  });
  return (
    <div className="word-grid mono" role="img" aria-label={label}>
      {cells}
      {length > MESSAGE_BITS && (
        <small className="check-label">← {length - MESSAGE_BITS} check bits</small>
      )}
    </div>
  );
}
