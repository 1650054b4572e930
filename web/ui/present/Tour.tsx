import { useEffect, useEffectEvent, useMemo, useState, type ReactNode } from 'react';
import type { ImageEntry } from '../../core/run/catalogue';
import { Bar } from '../parts/Bar';
import { CLICKER, moveScreen, useCommands, type Direction } from '../parts/keys';
import { prefersStillness } from '../parts/motion';
import { navigate, reframe, useLink } from '../shell/location';
import { TOUR_STOPS, type Framing, type TourStop } from '../shell/shell-link';
import { FullScreenButton } from './FullScreenButton';
import { tourStops } from './tour-stops';
import { useViews } from './views';

const TICK_MS = 250;
const TICKS_A_STEP = 3;
/** A screen that is slower than this to draw does not hold the tour up any longer. */
const PATIENCE_TICKS = 60;

const KEYS = {
  ...CLICKER,
  play: { keys: [' '], once: true },
  // Any other key, but those that reach the tour's own buttons or belong to the browser.
  handOver: { keys: /^(?!(Tab|Enter|Shift|Control|Alt|Meta|F\d+|Audio.*)$)/, once: true },
} as const;

interface TourProps {
  readonly stopId: TourStop;
  readonly framing: Framing;
  readonly images: readonly ImageEntry[];
}

/** Plays over the live screens. It only ever replaces the link, so Back leaves it in one press. */
export function Tour({ stopId, framing, images }: TourProps): ReactNode {
  const stop = useMemo(() => tourStops(images)[stopId], [images, stopId]);
  const index = TOUR_STOPS.indexOf(stopId);
  const [playing, setPlaying] = useState(() => !prefersStillness());
  const [clock, setClock] = useState({ stop, waited: 0, shown: 0 });
  if (clock.stop !== stop) setClock({ stop, waited: 0, shown: 0 });
  const views = useViews().filter(({ presented }) => presented);
  const drawn = views.length > 0 && !views.some(({ busy }) => busy);
  const share = (clock.shown * TICK_MS) / (1000 * stop.seconds);

  // A link to the tour names no screen, and may be followed during this very stop.
  const { screen } = useLink();
  useEffect(() => {
    navigate(stop.link, 'replace');
    document.querySelector('main')?.scrollTo(0, 0);
  }, [stop, screen]);

  const handOver = (): void => reframe({ ...framing, tour: undefined });
  const turn = (direction: Direction): void =>
    reframe({ ...framing, tour: TOUR_STOPS.at(Math.max(0, index + direction)) });

  // A phone has no glass, so that a finger can scroll the slide. There a tap on it ends the tour.
  const onClick = useEffectEvent((event: MouseEvent) => {
    if (!(event.target instanceof Element && event.target.closest('main'))) return;
    event.preventDefault();
    event.stopPropagation();
    handOver();
  });
  useEffect(() => {
    const listener = (event: MouseEvent): void => onClick(event);
    window.addEventListener('click', listener, { capture: true });
    return () => window.removeEventListener('click', listener, { capture: true });
  }, []);

  const tick = useEffectEvent(() => {
    if (document.hidden) return;
    if (share >= 1) return turn(1);
    const ready = clock.waited >= PATIENCE_TICKS || drawn;
    if (!ready) return setClock({ ...clock, waited: clock.waited + 1 });
    setClock({ ...clock, shown: clock.shown + 1 });
    if (stop.steps && (clock.shown + 1) % TICKS_A_STEP === 0 && !prefersStillness()) moveScreen(1);
  });
  useEffect(() => {
    if (!playing) return;
    const timer = setInterval(tick, TICK_MS);
    return () => clearInterval(timer);
  }, [playing]);

  const play = (): void => setPlaying(!playing);
  useCommands(KEYS, { back: () => turn(-1), forward: () => turn(1), play, handOver }, 'sole');

  return (
    <aside className="slide-bar row tour-bar" aria-label="Tour">
      {/* The layout changes as the tour ends, so the touch that ends it must not also press a control. */}
      <div
        className="tour-glass"
        onClick={handOver}
        onWheel={handOver}
        onPointerCancel={handOver}
      />
      <div className="tour-progress" aria-hidden="true">
        {TOUR_STOPS.map((id, i) => (
          <Bar key={id} values={[i === index ? share : Number(i < index)]} whole={1} />
        ))}
      </div>
      <p className="tour-caption" aria-live="polite">
        <strong>{stop.title}.</strong> {stop.caption}
      </p>
      <div className="tour-buttons">
        <div className="row">
          <button
            className="button"
            aria-label="Previous"
            disabled={index === 0}
            onClick={() => turn(-1)}
          >
            ←
          </button>
          <button className="button primary" onClick={play}>
            {playing ? 'Pause' : 'Play'}
          </button>
          <button className="button" aria-label="Next" onClick={() => turn(1)}>
            →
          </button>
        </div>
        <div className="row">
          <FullScreenButton />
          <button className="button" aria-keyshortcuts="Escape" onClick={handOver}>
            Take over
          </button>
        </div>
      </div>
    </aside>
  );
}
