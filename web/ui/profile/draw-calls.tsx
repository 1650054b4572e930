import { printable } from '../../core/base/errors';
import { plural } from '../../core/base/format';
import type { Drawing, Sheet } from './chart-props';
import { Frames, layOutRows } from './Frames';

/** Every call in time order, each under its caller. */
export function drawCalls({ profile, timeline, scale, height }: Sheet): Drawing {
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
}
