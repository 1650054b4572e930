import { useEffect, useRef, useState } from 'react';
import type { Breakpoints } from '../../core/history/breakpoints';
import type { MachineData } from '../../core/views/machine';
import type { RemoteProfiler } from '../../worker/profiler-remote';

export interface MachineCursor {
  /** The last moment fetched, which stays while the next is on its way. */
  readonly data: MachineData | undefined;
  /** Why the last run stopped here. */
  readonly note: string | undefined;
  readonly searching: boolean;
  readonly step: (direction: 1 | -1) => void;
  readonly runToBreak: (direction: 1 | -1) => void;
}

/** Key repeat can outrun a slow computer. Steps past this many are dropped, so letting go stops. */
const MAX_WAITING_STEPS = 16;

/** The machine at the cursor, and the moves that need the worker. */
export function useMachine(
  remote: RemoteProfiler,
  cursor: number,
  end: number,
  breakpoints: Breakpoints,
  onSeek: (cycle: number) => void,
): MachineCursor {
  const [data, setData] = useState<MachineData>();
  const [stop, setStop] = useState<{ cycle: number; note: string }>();
  const [search, setSearch] = useState<AbortController>();
  /** Steps are made in order, each from where the last one ended. */
  const steps = useRef({ last: Promise.resolve(cursor), waiting: 0, open: true });

  useEffect(() => {
    void remote.machine(cursor).then((fetched) => fetched && setData(fetched));
  }, [remote, cursor]);
  useEffect(() => () => search?.abort(), [search]);
  useEffect(() => {
    const queue = steps.current;
    queue.open = true;
    return () => void (queue.open = false);
  }, []);

  const step = (direction: 1 | -1): void => {
    const queue = steps.current;
    if (queue.waiting >= MAX_WAITING_STEPS) return;
    setSearch(undefined);
    const start = queue.waiting++ > 0 ? queue.last : Promise.resolve(cursor);
    queue.last = start.then(async (from) => {
      const to = (await remote.neighbour(from, direction)) ?? from;
      queue.waiting--;
      if (queue.open) onSeek(to);
      return to;
    });
  };

  const runToBreak = async (direction: 1 | -1): Promise<void> => {
    const controller = new AbortController();
    setSearch(controller);
    const edge = direction > 0 ? end : 0;
    const from = await remote.machine(cursor);
    const hit = await remote.findBreak(breakpoints, from?.cycle ?? cursor, edge, controller.signal);
    if (controller.signal.aborted) return;
    setSearch(undefined);
    const cycle = hit?.cycle ?? edge;
    setStop({ cycle, note: hit?.reason ?? 'No breakpoint was on the way.' });
    onSeek(cycle);
  };

  return {
    data,
    note: stop?.cycle === data?.cycle ? stop?.note : undefined,
    searching: search !== undefined,
    step,
    runToBreak: (direction) => void runToBreak(direction),
  };
}
