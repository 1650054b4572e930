import type { ReactNode } from 'react';
import { DIGITS } from '../../../../core/schemes/threebears/model/field';
import './plots.css';

interface DigitPlotProps {
  /** From the least significant. There may be fewer than a whole element's. */
  readonly digits: Int16Array;
  /** How many a whole element has, if it is not one of ThreeBears'. */
  readonly count?: number;
  /** The digit that reaches the top edge. */
  readonly limit: number;
  readonly children?: ReactNode;
}

/** Signed digits as bars above and below a zero line. Whoever shows it gives the text for it. */
export function DigitPlot({ digits, count = DIGITS, limit, children }: DigitPlotProps): ReactNode {
  const bars = Array.from(digits, (digit, i) => `M${i + 0.5} 0V${-digit}`).join('');
  return (
    <div className="plot drawn-over">
      <svg viewBox={`0 ${-limit} ${count} ${2 * limit}`} preserveAspectRatio="none" aria-hidden>
        <path className="bars" d={bars} />
        <path className="zero-line" d={`M0 0H${digits.length}`} />
      </svg>
      {children}
    </div>
  );
}
