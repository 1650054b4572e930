import { useMemo, useState, type KeyboardEvent, type ReactNode } from 'react';
import { printable } from '../../core/base/errors';
import { formatChipTime, plural } from '../../core/base/format';
import type { CallNode } from '../../core/analysis/profile/types';
import { pointerIn, type Pointer } from '../parts/pointer';
import { View } from '../present/View';
import { useViewPart } from '../present/views';
import { CHART_ROOM, type ChartProps } from './chart-props';
import { Scale } from './cycle-scale';
import { formatPercent } from './figures';
import { Frames, layOutRows } from './Frames';
import { Tip } from './Tip';

/** Each node's callees, costliest first, and where it starts when they are laid side by side. */
function arrange(tree: readonly CallNode[]): { children: number[][]; starts: number[] } {
  const children = tree.map((): number[] => []);
  tree.forEach(({ parent }, i) => parent >= 0 && children[parent].push(i));
  const starts = tree.map(() => 0);
  children.forEach((callees, parent) => {
    let start = starts[parent];
    for (const callee of callees.sort((a, b) => tree[b].totalCycles - tree[a].totalCycles)) {
      starts[callee] = start;
      start += tree[callee].totalCycles;
    }
  });
  return { children, starts };
}

/** All calls along one path as one bar. Its width is cycles, but its place is not a time. */
export function MergedFlame({ profile, axis, height }: ChartProps): ReactNode {
  const { tree, functions } = profile;
  const { children, starts } = useMemo(() => arrange(tree), [tree]);
  const [wanted, setWanted] = useState(0);
  const [pointer, setPointer] = useState<Pointer>();
  const chosen = wanted < tree.length ? wanted : 0;
  const { width } = axis.scale;

  const { bars, rows, shapes } = useMemo(() => {
    const end = starts[chosen] + Math.max(1, tree[chosen].totalCycles);
    const scale = new Scale(starts[chosen], end, width);
    const bars = tree
      .map(({ fn, work, depth, totalCycles }, node) => {
        const [left, right] = [scale.x(starts[node]), scale.x(starts[node] + totalCycles)];
        return { node, row: functions[fn], work, depth, left, right };
      })
      .filter(({ left, right }) => right > left)
      .sort((a, b) => a.left - b.left);
    const rows = layOutRows(bars, scale, height);
    return {
      bars,
      rows,
      shapes: <Frames title="Calls, merged" {...{ profile, bars, rows, height }} />,
    };
  }, [profile, tree, functions, starts, chosen, width, height]);

  const nodeAt = ({ x, y }: Pointer): number | undefined => {
    const under = bars.filter(
      (bar) =>
        bar.left <= x && x < bar.right && Math.floor((y - rows.top(bar.depth)) / rows.rowPx) === 0,
    );
    // The first row may hold several callers. It leads back to the outermost.
    return under.at(0)?.node;
  };
  const describe = (node: number): string => {
    const { fn, totalCycles, calls } = tree[node];
    const time = formatChipTime(totalCycles, axis.clockMHz);
    return `${printable(functions[fn].name)}: ${plural(totalCycles, 'cycle')}, ${time}, ${formatPercent(totalCycles, profile.cycles)} of the run, in ${plural(calls, 'call')}`;
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const { parent, firstCycle } = tree[chosen];
    const siblings = children[parent] ?? [];
    const moves: Partial<Record<string, number>> = {
      ArrowUp: Math.max(0, parent),
      ArrowDown: children[chosen][0],
      ArrowLeft: siblings[siblings.indexOf(chosen) - 1],
      ArrowRight: siblings[siblings.indexOf(chosen) + 1],
      '0': 0,
    };
    if (event.key === 'Enter') axis.onOpen(firstCycle);
    else if (event.key in moves) setWanted(moves[event.key] ?? chosen);
    else return;
    event.preventDefault();
  };

  const hovered = pointer && nodeAt(pointer);
  const whole = useViewPart('drawing', 'flame');
  return (
    <View id="flame" title="Flame graph" className="chart" room={CHART_ROOM}>
      <div
        className="chart-frame merged"
        style={{ height }}
        role="application"
        tabIndex={0}
        aria-label="Merged flame graph. The arrow keys choose a call, and Enter opens its first cycle."
        onKeyDown={onKeyDown}
      >
        <svg
          {...whole}
          data-chart="flame"
          aria-hidden="true"
          width={width}
          height={rows.fullHeight}
          onClick={(event) => setWanted(nodeAt(pointerIn(event)) ?? chosen)}
          onPointerMove={(event) => setPointer(pointerIn(event))}
          onPointerLeave={() => setPointer(undefined)}
        >
          {shapes}
          {chosen > 0 && (
            <rect
              data-screen-only
              className="chosen"
              x={axis.scale.left + 1}
              y={rows.top(tree[chosen].depth)}
              width={Math.max(0, axis.scale.right - axis.scale.left - 3)}
              height={rows.rowPx - 1}
            />
          )}
        </svg>
      </div>
      <p className="merged-choice small figure" style={{ marginLeft: axis.scale.left }}>
        <span className="ellipsis" aria-live="polite">
          {describe(chosen)}.
        </span>
        <button className="link" onClick={() => axis.onOpen(tree[chosen].firstCycle)}>
          Open its first call
        </button>
      </p>
      {pointer && hovered !== undefined && <Tip {...pointer}>{describe(hovered)}</Tip>}
    </View>
  );
}
