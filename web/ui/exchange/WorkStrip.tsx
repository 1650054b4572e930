import type { MouseEvent, ReactNode } from 'react';
import { formatCount, formatShare, plural } from '../../core/base/format';
import {
  cyclesOfSpan,
  mergeNarrow,
  summariseWork,
  type Block,
  type Span,
} from '../../core/run/phases';
import { Term } from '../parts/Hint';
import { percent, shareAcross } from '../parts/shares';
import './work-strip.css';

interface WorkStripProps {
  readonly label: string;
  readonly spans: readonly Span[];
  readonly cycles: number;
  readonly totalCycles: number;
  /** The link that opens a cycle in Step through. */
  readonly linkTo: (cycle: number) => string;
}

function describe(span: Block, spans: readonly Span[]): string {
  const outer = spans.findLast(
    ({ depth, startCycle }) => depth === 0 && startCycle <= span.startCycle,
  );
  const within = outer && span.depth > 0 ? `${outer.phase.label}: ` : '';
  const more = span.calls > 1 ? ` and ${plural(span.calls - 1, 'more call')}` : '';
  return `${within}${span.phase.label}${more}, ${formatCount(cyclesOfSpan(span))} cycles. Click to step through it.`;
}

/** An operation from left to right, in blocks of hashing and arithmetic. It is also its progress bar. */
export function WorkStrip({
  label,
  spans,
  cycles,
  totalCycles,
  linkTo,
}: WorkStripProps): ReactNode {
  const work = summariseWork(spans, cycles);
  // The link opens the first cycle. A pointer aims it at the one beneath, for a new tab too.
  const aim = (event: MouseEvent<HTMLAnchorElement>): void => {
    event.currentTarget.href = linkTo(Math.round(shareAcross(event) * totalCycles));
  };
  return (
    <>
      <a
        className="strip-link"
        href={linkTo(0)}
        aria-label={`Step through ${label.toLowerCase()}`}
        onPointerDown={aim}
      >
        <div
          className="strip"
          role="progressbar"
          aria-label={label}
          aria-valuenow={Math.floor((100 * cycles) / totalCycles)}
        >
          {mergeNarrow(
            spans.filter(({ phase }) => phase.work !== 'other'),
            totalCycles,
          ).map((span) => (
            <span
              key={span.startCycle}
              className={`work-${span.phase.work}`}
              style={{
                left: percent(span.startCycle, totalCycles),
                width: `calc(${percent(cyclesOfSpan(span), totalCycles)} - 1px)`,
              }}
              title={describe(span, spans)}
            />
          ))}
        </div>
      </a>
      <p className="strip-legend row figure small">
        {(['hashing', 'arithmetic'] as const).map((kind) => (
          <span key={kind}>
            <span className={`swatch work-${kind}`} />
            <Term of={kind}>{kind}</Term> {formatShare(work[kind].cycles, cycles)}
          </span>
        ))}
        <span className="muted">rest {formatShare(work.other.cycles, cycles)}</span>
      </p>
    </>
  );
}
