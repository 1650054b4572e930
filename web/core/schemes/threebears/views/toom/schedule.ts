/** When each step of a tuned MAC happened, and each node of its Karatsuba trees. */
import { oncePer } from '../../../../base/memo';
import { returnAddressBytes } from '../../../../program/chips';
import type { ProbeEvent } from '../../../../run/history/probe-log';
import type { RecordedRun } from '../../../../run/history/recording';
import { extentOf, type Extent } from '../../../../run/walk/walk';
import type { Role } from '../../model/algorithm2-tree';
import { POINT_GROUPS, POINTS } from '../../model/toom';
import { macsOf } from '../macs';
import { bytesOfField, eventsIn } from '../products';

/** In the order that a node makes them. */
export const ROLES: readonly Role[] = ['middle', 'low', 'high'];

/** No more fits the registers. A longer product with no nodes below it has lost their probes. */
const LEAF_MOST_BYTES = 20;
/** A return takes these cycles, and one for each byte of its address. */
const RETURN_CYCLES = 2;

/** One call of a multiplier. */
export interface Call extends Extent {
  readonly entry: ProbeEvent;
  readonly bytes: number;
  /** Three, or none for a leaf. */
  readonly children: readonly Call[];
}

export const STEP_KINDS = ['split', 'evaluate', 'multiply', 'join', 'solve', 'reduce'] as const;
export type StepKind = (typeof STEP_KINDS)[number];

export interface ToomStep extends Extent {
  readonly kind: StepKind;
  /** The group of points, or for a multiplication the point. */
  readonly index: number;
  /** The probe that ends it. A multiplication has its call, and the reduction ends the MAC. */
  readonly event?: ProbeEvent;
}

export interface Schedule extends Extent {
  readonly entry: ProbeEvent;
  readonly steps: readonly ToomStep[];
  /** One for each point. */
  readonly roots: readonly Call[];
}

/** A call and all below it, in the order that they start. */
export function withDescendants<Node extends { readonly children: readonly Node[] }>(
  node: Node,
): Node[] {
  return [node, ...node.children.flatMap(withDescendants)];
}

function rootsOf(run: RecordedRun, mac: Extent): Call[] | undefined {
  const returning = RETURN_CYCLES + returnAddressBytes(run.history.program.chip);
  const roots: Call[] = [];
  const open: { entry: ProbeEvent; children: Call[] }[] = [];
  for (const event of eventsIn(run, mac, 'multiply', 'multiplied')) {
    if (event.probe.name === 'multiply') {
      open.push({ entry: event, children: [] });
      continue;
    }
    const call = open.pop();
    if (!call) return undefined;
    const bytes = bytesOfField(call.entry, 'a');
    const { length } = call.children;
    if (length === 0 ? bytes > LEAF_MOST_BYTES : length !== ROLES.length) return undefined;
    const extent = { start: call.entry.cycle, end: event.cycle + returning };
    (open.at(-1)?.children ?? roots).push({ ...call, ...extent, bytes });
  }
  return open.length === 0 && roots.length === POINTS.length ? roots : undefined;
}

function scheduleOf(run: RecordedRun, mac: Extent): Schedule | undefined {
  const roots = rootsOf(run, mac);
  const passings = (name: string, count: number): ProbeEvent[] | undefined => {
    const events = eventsIn(run, mac, name);
    return events.length === count ? events : undefined;
  };
  const [entry, split, solved] = ['toom', 'toom-split', 'toom-solved'].map(
    (name) => passings(name, 1)?.[0],
  );
  const [evaluated, joined] = ['toom-evaluated', 'toom-joined'].map((name) =>
    passings(name, POINT_GROUPS.length),
  );
  if (!roots || !entry || !split || !solved || !evaluated || !joined) return undefined;

  type Ending = Omit<ToomStep, 'start'>;
  const endedBy = (kind: StepKind, event: ProbeEvent, index = 0): Ending => ({
    kind,
    index,
    event,
    end: event.cycle,
  });
  const endings: Ending[] = [
    endedBy('split', split),
    ...POINT_GROUPS.flatMap((points, group) => [
      endedBy('evaluate', evaluated[group], group),
      ...points.map((point): Ending => {
        const index = POINTS.indexOf(point);
        return { kind: 'multiply', index, end: roots[index].end };
      }),
      endedBy('join', joined[group], group),
    ]),
    endedBy('solve', solved),
    { kind: 'reduce', index: 0, end: mac.end },
  ];
  const steps = endings.map((step, i) => ({ ...step, start: endings[i - 1]?.end ?? mac.start }));
  return steps.every(({ start, end }) => start < end) ? { ...mac, entry, steps, roots } : undefined;
}

/** One for each MAC, or none at all if any MAC took other steps. */
export const schedulesOf = oncePer((run: RecordedRun): readonly Schedule[] => {
  const schedules = macsOf(run).flatMap((span) => scheduleOf(run, extentOf(span)) ?? []);
  return schedules.length === macsOf(run).length ? schedules : [];
});

export function namesOfGroup(group: number): string {
  return POINT_GROUPS[group].map(({ name }) => name).join(' and ');
}

export function titleOf({ kind, index }: ToomStep): string {
  switch (kind) {
    case 'split':
      return 'Cut into pieces';
    case 'evaluate':
      return `Evaluate at ${namesOfGroup(index)}`;
    case 'multiply':
      return `Multiply at ${POINTS[index].name}`;
    case 'join':
      return index === 0 ? 'Double the product at 0' : `Join ${namesOfGroup(index)}`;
    case 'solve':
      return 'Solve';
    case 'reduce':
      return 'Reduce modulo N';
  }
}
