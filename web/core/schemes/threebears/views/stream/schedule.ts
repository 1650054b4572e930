/** When each of Tiny's products happened, and each of its rows. */
import { oncePer } from '../../../../base/memo';
import type { ProbeEvent } from '../../../../run/history/probe-log';
import type { RecordedRun } from '../../../../run/history/recording';
import type { Extent } from '../../../../run/walk/walk';
import { CHUNKS } from '../../model/stream-rows';
import { callsOf, eventsIn } from '../products';

export interface Row extends Extent {
  readonly entry: ProbeEvent;
  /** Each ends one stretch of the walk along the noise. The last stretch ends with the row. */
  readonly marks: readonly ProbeEvent[];
}

export interface Schedule extends Extent {
  readonly rows: readonly Row[];
}

/** One for each product, or none at all if any product took other steps. */
export const schedulesOf = oncePer((run: RecordedRun): readonly Schedule[] => {
  const rows = callsOf(run, 'tiny_row', 'tiny_noise_row').flatMap((call) => {
    const [entries, marks] = ['stream-row', 'stream-columns'].map((name) =>
      eventsIn(run, call, name),
    );
    return entries.length === 1 && marks.length > 0 ? { ...call, entry: entries[0], marks } : [];
  });
  const schedules = callsOf(run, 'tiny_mac').map((product) => ({
    ...product,
    rows: rows.filter(({ start }) => product.start <= start && start < product.end),
  }));
  return schedules.every((schedule) => schedule.rows.length === CHUNKS) ? schedules : [];
});

export function stretchesOf({ start, end, marks }: Row): Extent[] {
  const edges = [start, ...marks.map(({ cycle }) => cycle), end];
  return edges.slice(1).map((edge, i) => ({ start: edges[i], end: edge }));
}
