import { useMemo, type ReactNode } from 'react';
import { printable } from '../../core/errors';
import { plural } from '../../core/format';
import type { ChartProps, Drawing } from './chart-props';
import { Frames, layOutRows } from './Frames';
import { TimeChart } from './TimeChart';

/** Every call in time order, each under its caller. */
export function FlameChart({ profile, timeline, axis, height }: ChartProps): ReactNode {
  const { scale } = axis;
  const drawing = useMemo((): Drawing => {
    const { functions } = profile;
    const spans = timeline.spans.filter(
      ({ startCycle, endCycle }) => endCycle > scale.from && startCycle < scale.to,
    );
    const bars = spans.map(({ fn, work, depth, startCycle, endCycle }) => ({
      row: functions[fn],
      work,
      depth,
      left: scale.x(startCycle),
      right: scale.x(endCycle),
    }));
    const rows = layOutRows(bars, scale, height);
    return {
      fullHeight: rows.fullHeight,
      shapes: <Frames title="Calls" {...{ profile, bars, rows, height }} />,
      describe(cycle, y = Infinity) {
        const span = spans.findLast(
          ({ startCycle, endCycle, depth }) =>
            startCycle <= cycle && cycle < endCycle && rows.top(depth) <= y,
        );
        if (!span) return undefined;
        const clipped =
          (span.startCycle === timeline.startCycle && span.startCycle > 0) ||
          (span.endCycle === timeline.endCycle && span.endCycle < profile.cycles);
        const length = plural(span.endCycle - span.startCycle, 'cycle');
        return `${printable(functions[span.fn].name)}: ${clipped ? 'at least ' : ''}${length}`;
      },
    };
  }, [profile, timeline, scale, height]);
  return (
    <TimeChart chart="flame" label="Flame graph" axis={axis} height={height} drawing={drawing} />
  );
}
