import type { ReactNode } from 'react';
import { formatMilliseconds } from '../../core/base/format';
import type { Point } from '../../core/analysis/tradeoffs/comparison';
import {
  competes,
  designLabel,
  WORKLOAD_LABELS,
  type Workload,
} from '../../core/analysis/tradeoffs/design';
import {
  describeVerdict,
  fitsOnlyWithKeyStored,
  fullness,
} from '../../core/analysis/tradeoffs/fit';
import { Term } from '../parts/Hint';

function least(points: readonly Point[], figure: (point: Point) => number): Point {
  return points.reduce((best, point) => (figure(point) < figure(best) ? point : best));
}

interface AnswerProps {
  readonly points: readonly Point[];
  readonly workload: Workload;
}

/** How many images fit, and the fastest of each security claim. */
export function Answer({ points, workload }: AnswerProps): ReactNode {
  if (points.length === 0) return null;
  const right = points.filter(({ design }) => design.problems.length === 0);
  const fitting = right.filter(({ outcome }) => outcome.fit.fits);
  const safe = fitting.filter(({ design }) => competes(design));
  const fastest = [...new Set(safe.map(({ security }) => security))].map((claim) =>
    least(
      safe.filter(({ security }) => security === claim),
      ({ outcome }) => outcome.cycles,
    ),
  );
  fastest.sort((a, b) => a.outcome.cycles - b.outcome.cycles);
  const stored = fitting.filter(({ outcome }) => fitsOnlyWithKeyStored(outcome.fit)).length;
  const nearest = right.length > 0 && least(right, ({ outcome }) => fullness(outcome.fit));
  return (
    <div
      className="trade-answer"
      data-fits={fitting.length > 0}
      role="group"
      aria-label="What fits"
      tabIndex={0}
    >
      <p role="status">
        <strong className="figure">
          {fitting.length} of {points.length} {fitting.length === 1 ? 'fits' : 'fit'}.
        </strong>{' '}
        <span className="small">
          {stored > 0 && `For ${stored} of them, the key must already be in EEPROM. `}
          {fastest.length > 0 && `${WORKLOAD_LABELS[workload]}, fastest of each security claim:`}
        </span>
        {fitting.length === 0 &&
          nearest &&
          `The nearest is ${designLabel(nearest.design)}. ${describeVerdict(nearest.design, nearest.outcome.fit)}.`}
      </p>
      {fastest.map(({ design, security, outcome }) => (
        <p key={security} className="trade-fastest">
          <span>
            <strong className={design.yours && 'trade-yours'}>{designLabel(design)}</strong>{' '}
            <span className="muted small">{security}</span>
            {outcome.fit.outside.length > 0 && (
              <span className="muted small trade-aside">
                <Term means={outcome.fit.outside.join(' ')}>messages outside RAM</Term>
              </span>
            )}
            {outcome.fit.eepromWriteMs > 0 && (
              <span className="muted small trade-aside">
                + {formatMilliseconds(outcome.fit.eepromWriteMs)} to store a key
              </span>
            )}
          </span>
          <span className="figure">{formatMilliseconds(outcome.milliseconds)}</span>
        </p>
      ))}
    </div>
  );
}
