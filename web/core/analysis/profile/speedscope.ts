/** https://www.speedscope.app/file-format-schema.json */
import { parseSourceLine } from '../../program/debug/lines';
import { formatCount } from '../../base/format';
import type { CallSpan, Profile } from './types';

interface FrameEvent {
  readonly type: 'O' | 'C';
  readonly frame: number;
  readonly at: number;
}

/** Each call path with cycles of its own, as functions from the root. */
export function weightedPaths({ tree }: Profile): { path: number[]; cycles: number }[] {
  const paths: number[][] = [];
  for (const { fn, parent } of tree) paths.push(parent < 0 ? [fn] : [...paths[parent], fn]);
  return tree
    .map(({ selfCycles }, i) => ({ path: paths[i], cycles: selfCycles }))
    .filter(({ cycles }) => cycles > 0);
}

function frameEvents(spans: readonly CallSpan[]): FrameEvent[] {
  const events: FrameEvent[] = [];
  const open: CallSpan[] = [];
  const closeFrom = (depth: number): void => {
    for (const { fn, endCycle } of open.splice(depth).reverse()) {
      events.push({ type: 'C', frame: fn, at: endCycle });
    }
  };
  for (const span of spans) {
    closeFrom(span.depth);
    events.push({ type: 'O', frame: span.fn, at: span.startCycle });
    open.push(span);
  }
  closeFrom(0);
  return events;
}

/** Two profiles: in time order, and merged. Only the merged one is whole once spans are thinned. */
export function toSpeedscope(profile: Profile): object {
  const { spans, shortestSpanCycles } = profile.timeline;
  const extent = { unit: 'none', startValue: 0, endValue: profile.cycles };
  const paths = weightedPaths(profile);
  const omitted =
    shortestSpanCycles > 0 ? `, calls of ${formatCount(shortestSpanCycles)} or more` : '';
  const inTimeOrder = {
    type: 'evented',
    name: `Cycles in time order${omitted}`,
    ...extent,
    events: frameEvents(spans),
  };
  const merged = {
    type: 'sampled',
    name: 'Cycles by call path',
    ...extent,
    samples: paths.map(({ path }) => path),
    weights: paths.map(({ cycles }) => cycles),
  };
  return {
    $schema: 'https://www.speedscope.app/file-format-schema.json',
    name: profile.name,
    exporter: 'ThreeBears Explorer',
    shared: {
      frames: profile.functions.map(({ name, source }) => ({
        name,
        ...parseSourceLine(source ?? ''),
      })),
    },
    profiles: omitted ? [merged, inTimeOrder] : [inTimeOrder, merged],
    activeProfileIndex: 0,
  };
}
