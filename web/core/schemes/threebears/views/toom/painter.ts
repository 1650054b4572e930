/** The Toom-Cook view: the tuned MAC's nine points, and the Karatsuba tree under each. */
import type { RecordedRun } from '../../../../run/history/recording';
import { advanceAt, bareExtents, edgesOf, episodeAt, lengthOf } from '../../../../run/walk/extents';
import { laneOf } from '../../../../run/walk/lanes';
import type { Painter } from '../../../../run/walk/painter';
import type { Extent, Guide, Segment } from '../../../../run/walk/walk';
import { POINT_GROUPS, POINTS } from '../../model/toom';
import { TUNED_VIEWS } from '../tuned-entries';
import { PRODUCT_NAMES } from '../karatsuba/notation';
import { stepIndexAt } from '../products';
import { costOf } from './cost';
import type { ToomData, ToomLevel, ToomNode } from './data';
import { recordOfMac, type MacRecord, type NodeRecord } from './record';
import { ROLES, schedulesOf, titleOf, withDescendants, type Call, type ToomStep } from './schedule';
import { nameOfNode, tellNode, tellStep } from './wording';

type Path = readonly NodeRecord[];

const CAPTIONS: Partial<Record<ToomStep['kind'], string>> = {
  split: 'Cut',
  solve: 'Solve',
  reduce: 'Reduce',
};

function isRight({ a, b, z }: NodeRecord): boolean {
  return a.holds && b.holds && z.holds;
}

function standing(
  extent: Extent,
  holds: boolean,
  now: number,
): Omit<ToomNode, 'caption' | 'name' | 'isCurrent'> {
  const progress = advanceAt(extent, now);
  const { start } = extent;
  return {
    start,
    cycles: lengthOf(extent),
    progress,
    holds: progress === 'done' ? holds : undefined,
  };
}

/** Down to the deepest node that holds the cursor, ends included. */
function pathAt(node: NodeRecord, now: number): Path {
  const child = node.children.find(({ start, end }) => start <= now && now <= end);
  return [node, ...(child ? pathAt(child, now) : [])];
}

function pointsOf({ kind, index }: ToomStep): number[] {
  if (kind === 'multiply') return [index];
  if (kind !== 'evaluate' && kind !== 'join') return [];
  return POINT_GROUPS[index].map((point) => POINTS.indexOf(point));
}

function stagesAt(
  steps: readonly ToomStep[],
  record: MacRecord,
  at: ToomStep,
  now: number,
): ToomNode[] {
  return steps.flatMap((step, i) => {
    const root = step.kind === 'multiply' ? record.roots[step.index] : undefined;
    const caption = root ? POINTS[step.index].name : CAPTIONS[step.kind];
    if (!caption) return [];
    const holds = root ? isRight(root) : record.made[i].every((reading) => reading.holds);
    const isCurrent = root ? pointsOf(at).includes(step.index) : step === at;
    return { caption, name: titleOf(step), isCurrent, ...standing(root ?? step, holds, now) };
  });
}

function levelsFrom(
  paths: readonly (Path | undefined)[],
  nodeOf: (path: Path) => ToomNode,
): ToomLevel[] {
  const nodes = paths.flatMap((path) => path?.at(-1) ?? []);
  if (nodes.length === 0) return [];
  const below = paths.flatMap((path) =>
    ROLES.map((_, i) => {
      const child = path?.at(-1)?.children.at(i);
      return path && child && [...path, child];
    }),
  );
  const level = {
    places: paths.map((path) => path && nodeOf(path)),
    sizes: [...new Set(nodes.map(({ bytes }) => bytes))].sort((x, y) => x - y),
    areLeaves: nodes.every(({ children }) => children.length === 0),
  };
  return [level, ...levelsFrom(below, nodeOf)];
}

function disagreementAt(
  steps: readonly ToomStep[],
  record: MacRecord,
  now: number,
): string | undefined {
  const wrong = steps.find(({ kind, index, end }, i) =>
    kind === 'multiply'
      ? withDescendants(record.roots[index]).some((node) => node.end <= now && !isRight(node))
      : end <= now && record.made[i].some(({ holds }) => !holds),
  );
  return wrong && `It first differs in “${titleOf(wrong)}”.`;
}

function paint(run: RecordedRun, cycle: number): ToomData {
  const schedules = schedulesOf(run);
  const { current, now } = episodeAt(schedules, cycle);
  const { steps } = schedules[current];
  const record = recordOfMac(schedules[current], run);
  const cost = costOf(schedules[current], run);
  const index = stepIndexAt(steps, now);
  const step = steps[index];

  const begun = record.roots.findLastIndex(({ start }) => start <= now);
  const point = step.kind === 'join' ? begun : (pointsOf(step).at(0) ?? Math.max(0, begun));
  const path = step.kind === 'multiply' ? pathAt(record.roots[point], now) : undefined;
  const nodeOf = (to: Path): ToomNode => {
    const node = to[to.length - 1];
    return {
      caption: node.role ? PRODUCT_NAMES[node.role] : `At ${POINTS[point].name}`,
      name: `${nameOfNode(point, to)}, ${node.bytes} bytes`,
      isCurrent: node === path?.at(-1),
      ...standing(node, isRight(node), now),
    };
  };
  return {
    ...(path ? tellNode(point, path, cost, now) : tellStep(step, record.made[index], now)),
    products: bareExtents(schedules),
    current,
    disagreement: disagreementAt(steps, record, now),
    stages: stagesAt(steps, record, step, now),
    levels: levelsFrom([[record.roots[point]]], nodeOf),
    cost,
  };
}

function callSegment({ start, end, bytes }: Call): Segment {
  return { start, end, label: `${bytes} × ${bytes} bytes`, short: `${bytes}`, tone: 'arithmetic' };
}

function guide(run: RecordedRun): Guide {
  const schedules = schedulesOf(run);
  const steps = schedules.flatMap((schedule) => schedule.steps);
  const roots = schedules.flatMap((schedule) => schedule.roots);
  const calls = roots.flatMap(withDescendants);
  const stepSegments = steps.map((step): Segment => {
    const { start, end, kind, index } = step;
    const isProduct = kind === 'multiply';
    const short = isProduct ? POINTS[index].name : kind;
    return { start, end, label: titleOf(step), short, tone: isProduct ? 'arithmetic' : 'other' };
  });
  const stepEdges = edgesOf(steps);
  return {
    stops: { 'toom-step': [stepEdges], node: [stepEdges, edgesOf(calls)] },
    lanes: [
      laneOf('Toom-Cook', stepSegments),
      laneOf(
        'Nodes',
        roots.flatMap(({ children }) => children.map(callSegment)),
      ),
      laneOf('Leaves', calls.filter(({ children }) => children.length === 0).map(callSegment)),
    ],
    extents: { node: calls },
  };
}

export const TOOM_PAINTER: Painter<ToomData> = {
  entry: TUNED_VIEWS.toom,
  probes: [
    'toom',
    'toom-split',
    'toom-evaluated',
    'toom-joined',
    'toom-solved',
    'multiply',
    'multiplied',
  ],
  episodes: schedulesOf,
  paint,
  guide,
};
