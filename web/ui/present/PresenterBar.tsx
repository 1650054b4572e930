import { useState, type ReactNode } from 'react';
import type { ImageEntry } from '../../core/run/catalogue';
import { CLICKER, moveScreen, useCommands, type Direction } from '../parts/keys';
import { navigate, reframe } from '../shell/location';
import { ScreenLinks } from '../shell/ScreenLinks';
import { SCREENS } from '../shell/screens';
import type { Place } from '../shell/place';
import { isAtEnd } from './ends';
import { FullScreenButton } from './FullScreenButton';
import { beatLink, beatOf, sequenceOf, type Sequence } from './sequences';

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

  // What the presenter has set up is a slide of its own. The examples replace it only on request.
  const [ownLinks, setOwnLinks] = useState<Partial<Record<string, string>>>({});
  const from = reached[route];
  const isOwn = sequence !== undefined && from === undefined;
  const showExamples = (beats: Sequence): void => {
    setOwnLinks({ ...ownLinks, [route]: place.hash });
    navigate(beatLink(route, beats, 0, values));
  };

  const turnScreen = (direction: Direction): void => {
    const index = SCREENS.indexOf(screen) + direction;
    if (index >= 0 && index < SCREENS.length) navigate(hrefOf(SCREENS[index].route));
  };
  const move = (direction: Direction, repeat = false): void => {
    const moved = !sequence && !isAtEnd(direction) && moveScreen(direction, repeat);
    if (moved || repeat) return;
    if (!sequence || from === undefined) return turnScreen(direction);
    const to = shown < 0 && direction < 0 ? from : from + direction;
    if (to >= 0 && to < sequence.length) return navigate(beatLink(route, sequence, to, values));
    const own = ownLinks[route];
    if (to >= 0 || own === undefined) return turnScreen(direction);
    navigate(own);
    setReached({ ...reached, [route]: undefined });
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
        {isOwn && (
          <button className="button" onClick={() => showExamples(sequence)}>
            Show the examples
          </button>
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
