import { useState, type ReactNode } from 'react';
import type { ImageEntry } from '../../core/run/catalogue';
import { CLICKER, moveScreen, useCommands, type Direction } from '../parts/keys';
import { navigate, reframe } from '../shell/location';
import { ScreenLinks } from '../shell/ScreenLinks';
import { SCREENS } from '../shell/screens';
import type { Place } from '../shell/place';
import { FullScreenButton } from './FullScreenButton';
import { beatLink, beatOf, sequenceOf } from './sequences';

const KEYS = {
  // Whether a held key repeats is for the screen to say.
  back: { keys: CLICKER.back.keys },
  forward: { keys: CLICKER.forward.keys },
  open: { keys: SCREENS.map((_, index) => String(index + 1)) },
  leave: { keys: ['Escape', 'p'] },
};

interface PresenterBarProps {
  readonly place: Place;
  readonly images: readonly ImageEntry[];
  readonly hrefOf: (route: string) => string;
}

export function PresenterBar({ place, images, hrefOf }: PresenterBarProps): ReactNode {
  const { screen, values, framing } = place;
  const { route } = screen;
  const sequence = sequenceOf(route, images);
  const shown = sequence ? beatOf(sequence, values) : -1;
  // After a detour, such as a bit flipped by hand, the sequence goes on from where it was.
  const [reached, setReached] = useState<Partial<Record<string, number>>>({});
  if (shown >= 0 && reached[route] !== shown) setReached({ ...reached, [route]: shown });

  const move = (direction: Direction, repeat = false): void => {
    if (!sequence) return moveScreen(direction, repeat);
    const from = reached[route] ?? -1;
    const to = shown < 0 && direction < 0 ? Math.max(from, 0) : from + direction;
    if (!repeat && to >= 0 && to < sequence.length) navigate(beatLink(route, sequence, to, values));
  };
  const leave = (): void => reframe({ theme: framing.theme });

  useCommands(
    KEYS,
    {
      back: ({ repeat }) => move(-1, repeat),
      forward: ({ repeat }) => move(1, repeat),
      open: ({ key }) => navigate(hrefOf(SCREENS[Number(key) - 1].route)),
      leave,
    },
    'first',
  );

  return (
    <aside className="slide-bar row presenter-bar" aria-label="Presenter">
      <div className="row">
        <button className="button" aria-label="Previous" onClick={() => move(-1)}>
          ←
        </button>
        <button className="button" aria-label="Next" onClick={() => move(1)}>
          →
        </button>
      </div>
      <p className="presenter-beat" aria-live="polite">
        {sequence && shown >= 0 && (
          <>
            <strong>{sequence[shown].title}</strong>{' '}
            <span className="muted figure">
              {shown + 1}/{sequence.length}
            </span>
          </>
        )}
        {route === 'step' && <span className="muted">Space plays · ↑ ↓ grain · V view</span>}
      </p>
      <ScreenLinks open={route} hrefOf={hrefOf} />
      <div className="row">
        <FullScreenButton />
        <button className="button" aria-keyshortcuts="Escape" onClick={leave}>
          Leave (Esc)
        </button>
      </div>
    </aside>
  );
}
