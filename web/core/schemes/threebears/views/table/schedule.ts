/** When each of Fast's products happened, and each step of one. */
import { oncePer } from '../../../../base/memo';
import type { ProbeEvent } from '../../../../run/history/probe-log';
import type { RecordedRun } from '../../../../run/history/recording';
import type { Extent } from '../../../../run/walk/walk';
import { callsOf, eventsIn } from '../products';

export const STEP_KINDS = ['product', 'columns', 'row', 'shift', 'commit'] as const;
export type StepKind = (typeof STEP_KINDS)[number];

/** Each starts a step of its kind. That of the product itself is the making of U, V and W. */
export const STEP_PROBES = STEP_KINDS.map((kind) => `table-${kind}`);

/** It lasts until the next starts. */
export interface TableStep extends Extent {
  readonly kind: StepKind;
  readonly event: ProbeEvent;
}

export interface Schedule extends Extent {
  readonly bases: ProbeEvent;
  readonly steps: readonly TableStep[];
}

function scheduleOf(run: RecordedRun, product: Extent): Schedule | undefined {
  const events = eventsIn(run, product, ...STEP_PROBES);
  const steps = events.map((event, i) => ({
    kind: STEP_KINDS[STEP_PROBES.indexOf(event.probe.name)],
    event,
    start: event.cycle,
    end: events.at(i + 1)?.cycle ?? product.end,
  }));
  const bases = eventsIn(run, product, 'table-bases');
  const isUsual =
    bases.length === 1 &&
    steps.findLastIndex(({ kind }) => kind === 'product') === 0 &&
    steps[0].start === product.start &&
    steps.at(-1)?.kind === 'commit';
  return isUsual ? { ...product, bases: bases[0], steps } : undefined;
}

/** One for each product, or none at all if any product took other steps. */
export const schedulesOf = oncePer((run: RecordedRun): readonly Schedule[] => {
  const products = callsOf(run, 'add_noise_product');
  const schedules = products.flatMap((product) => scheduleOf(run, product) ?? []);
  return schedules.length === products.length ? schedules : [];
});
