import { useEffect, useEffectEvent, useRef, useState } from 'react';
import type { Breakpoints } from '../../core/run/history/breakpoints';
import { usableGrain, type Move } from '../../core/run/walk/moves';
import type { Grain } from '../../core/run/walk/walk';
import type { RemoteCursor } from '../../worker/remote-cursor';
import type { Moved } from '../../worker/services/debugger';

/** Steps a second. The last is no steps at all, but time passing as on the chip. */
export const SPEEDS = [1, 2, 5, 15, 60, 500, Infinity] as const;
const FRAME_MS = 1000 / 30;

const NO_BREAK = 'No breakpoint was on the way.';

export interface Transport {
  readonly grain: Grain;
  readonly playing: boolean;
  readonly speed: number;
  /** Whether a run to the next breakpoint is on its way. */
  readonly searching: boolean;
  /** Why the last move stopped at this position, if a breakpoint or the lack of one did it. */
  readonly reasonForStopAt: (position: number | undefined) => string | undefined;
  readonly setSpeed: (speed: number) => void;
  readonly togglePlay: () => void;
  readonly pause: () => void;
  /** `onClear` is called once the move is made, unless a breakpoint cut it short. */
  readonly move: (move: Move, onClear?: () => void) => void;
  readonly seek: (position: number) => void;
}

interface TransportOptions {
  readonly cursor: RemoteCursor | undefined;
  readonly grain?: Grain;
  readonly breakpoints: Breakpoints;
  readonly clockMHz: number;
  readonly autoplay?: boolean;
  readonly onGrainChange?: (grain: Grain) => void;
}

export function useTransport({
  cursor,
  breakpoints,
  clockMHz,
  onGrainChange,
  ...options
}: TransportOptions): Transport {
  const [playing, setPlaying] = useState(options.autoplay ?? false);
  const [speed, setSpeed] = useState<number>(2);
  const [stop, setStop] = useState<{ cursor: RemoteCursor; moved: Moved }>();
  const [searches, setSearches] = useState(0);
  const grain = usableGrain(cursor?.outline.grains ?? [], options.grain);

  // A move that waits its turn takes the grain that the one before it left.
  const latestGrain = useRef(grain);
  useEffect(() => {
    latestGrain.current = grain;
  }, [grain]);

  /** Resolves to whether playing may go on. */
  const perform = async (move: Move, onClear?: () => void): Promise<boolean> => {
    const moved = await cursor?.move(move, () => latestGrain.current, breakpoints);
    if (!cursor || !moved) return true;
    const unstopped = move.kind === 'run' && !Number.isFinite(move.distance) ? NO_BREAK : undefined;
    setStop({ cursor, moved: { stoppedBy: unstopped, ...moved } });
    if (move.kind === 'into' || move.kind === 'out') {
      latestGrain.current = moved.grain;
      onGrainChange?.(moved.grain);
    }
    if (moved.stoppedBy === undefined) onClear?.();
    return moved.stoppedBy === undefined && moved.position < cursor.outline.end;
  };

  const advance = useEffectEvent((elapsedMs: number) => {
    if (speed !== Infinity)
      return perform({
        kind: 'forward',
        steps: Math.max(1, Math.round((speed * elapsedMs) / 1000)),
      });
    return perform({
      kind: 'run',
      distance: cursor?.outline.unit === 'step' ? 2 : Math.ceil(elapsedMs * clockMHz * 1000),
    });
  });
  useEffect(() => {
    if (!playing || !cursor) return;
    const interval = Math.max(FRAME_MS, 1000 / speed);
    let cancelled = false;
    let timer: ReturnType<typeof setTimeout>;
    const tick = async (): Promise<void> => {
      const started = performance.now();
      const goOn = await advance(interval);
      await cursor.drawn();
      if (cancelled) return;
      if (goOn) timer = setTimeout(() => void tick(), started + interval - performance.now());
      else setPlaying(false);
    };
    timer = setTimeout(() => void tick(), Math.min(interval, 300));
    return () => {
      cancelled = true;
      clearTimeout(timer);
    };
  }, [playing, cursor, speed]);

  // The browser's Back and Forward, and a followed link, ask for one moment, so it must hold still.
  useEffect(() => {
    const pause = (): void => setPlaying(false);
    window.addEventListener('popstate', pause);
    return () => window.removeEventListener('popstate', pause);
  }, []);

  return {
    grain,
    playing,
    speed,
    searching: searches > 0,
    reasonForStopAt: (position) =>
      stop && stop.cursor === cursor && stop.moved.position === position
        ? stop.moved.stoppedBy
        : undefined,
    setSpeed,
    pause: () => setPlaying(false),
    togglePlay: () => {
      if (!playing && cursor?.position === cursor?.outline.end) cursor?.seek(0);
      setPlaying(!playing);
    },
    move: (move, onClear) => {
      setPlaying(false);
      if (move.kind !== 'run') return void perform(move, onClear);
      setSearches((count) => count + 1);
      void perform(move, onClear).then(() => setSearches((count) => count - 1));
    },
    seek: (position) => {
      setPlaying(false);
      setStop(undefined);
      cursor?.seek(position);
    },
  };
}
