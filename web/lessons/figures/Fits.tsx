/** Trade-offs' verdicts for a few images, drawn large. */
import type { ReactNode } from 'react';
import { formatCount, formatMilliseconds } from '../../core/base/format';
import { tradeoffsLink } from '../../ui/tradeoffs/tradeoffs-link';
import { returnAddressBytes } from '../../core/program/chips';
import type { DesignOutcome, Point } from '../../core/analysis/tradeoffs/comparison';
import { WORKLOAD_LABELS } from '../../core/analysis/tradeoffs/design';
import type { Compared } from '../../ui/lessons/views/TradeoffsView';
import { FitCell } from '../../ui/tradeoffs/cells';
import { Bars } from './Bars';
import { Figure } from './Figure';

/** By the image's id. */
export function outcome({ points }: Compared, id: string): DesignOutcome {
  const point = points.find(({ design }) => design.image.id === id);
  if (!point) throw new Error(`${id} is not among the images compared.`);
  return point.outcome;
}

export function spareRam({ fit: { budgets } }: DesignOutcome): number {
  return budgets[0].available - budgets[0].needed;
}

/** The RAM that decides whether an image fits, and the parts that add up to it. */
export function ramParts(
  compared: Compared,
  id: string,
): Record<'stack' | 'buffers' | 'main' | 'total', number> {
  const { peak, fit } = outcome(compared, id);
  const total = fit.budgets[0].needed;
  const main = returnAddressBytes(fit.chip);
  return { stack: peak.stackBytes, buffers: peak.bufferBytes, main, total };
}

function fastestFirst({ points }: Compared): Point[] {
  return points.toSorted((a, b) => a.outcome.cycles - b.outcome.cycles);
}

/** The id of the fastest image that fits. */
export function fastest(compared: Compared): string {
  return fastestFirst(compared).filter(({ outcome }) => outcome.fit.fits)[0].design.image.id;
}

function Recorded({ of, children }: { of: Compared; children: ReactNode }): ReactNode {
  const caption = (
    <>
      {WORKLOAD_LABELS[of.state.workload]}, as recorded on the simulated chip when the images were
      built. The fastest is first. <a href={tradeoffsLink.write(of.state)}>Open in Trade-offs</a>
    </>
  );
  return <Figure caption={caption}>{children}</Figure>;
}

export function TimeBars({ of }: { readonly of: Compared }): ReactNode {
  const bars = fastestFirst(of).map(({ design, outcome }) => ({
    label: design.image.label,
    value: outcome.milliseconds,
  }));
  return (
    <Recorded of={of}>
      <Bars title={`Milliseconds at ${of.state.conditions.clockMHz} MHz`} bars={bars} />
    </Recorded>
  );
}

/** With a chip, each bar has its verdict. With `timed`, its time too. */
export function RamBars({ of, timed }: { of: Compared; timed?: boolean }): ReactNode {
  const { chip } = of.state.conditions;
  const bars = fastestFirst(of).map(({ design, outcome: { peak, fit, milliseconds } }) => ({
    label: (
      <>
        {design.image.label}
        {timed && <small>{formatMilliseconds(milliseconds)}</small>}
      </>
    ),
    value: fit.budgets[0].needed,
    parts: [fit.budgets[0].needed - peak.bufferBytes],
    note: chip && <FitCell fit={fit} />,
  }));
  const limit = chip && of.points[0].outcome.fit.budgets[0].available;
  const title = `Bytes of RAM${chip ? `, with a line at the ${chip.label}’s ${formatCount(limit ?? 0)}` : ''}`;
  return (
    <Recorded of={of}>
      <Bars
        title={title}
        legend={['stack, with the call of main', 'buffers']}
        bars={bars}
        limit={limit}
      />
    </Recorded>
  );
}
