import { useState, type MouseEvent, type ReactNode, type RefObject } from 'react';
import { CopyButton } from '../parts/CopyButton';
import { useCommands } from '../parts/keys';
import { Select } from '../parts/Select';
import { reframe } from './location';
import logo from './logo.svg';
import type { Place } from './place';
import { ScreenLinks } from './ScreenLinks';
import { THEMES } from './settings';
import { TOUR_STOPS } from './shell-link';
import type { ThemeChoice } from './useTheme';

const KEYS = { present: { keys: ['p'] } };

const THEME_LABELS = { system: 'System theme', light: 'Light theme', dark: 'Dark theme' };

interface HeaderProps {
  readonly place: Place;
  readonly hidden: boolean;
  readonly hrefOf: (route: string) => string;
  readonly theme: ThemeChoice;
  readonly main: RefObject<HTMLElement | null>;
}

export function Header({ place, hidden, hrefOf, theme, main }: HeaderProps): ReactNode {
  const { framing } = place;
  const present = (): void => reframe({ theme: framing.theme, present: '1' });
  useCommands(KEYS, { present: hidden ? () => {} : present });

  const [leftAt, setLeftAt] = useState(framing.tour);
  if (framing.tour && framing.tour !== leftAt) setLeftAt(framing.tour);
  const midway = leftAt !== undefined && TOUR_STOPS.slice(1, -1).includes(leftAt);
  const tour = (): void => reframe({ ...framing, tour: midway ? leftAt : TOUR_STOPS[0] }, 'push');

  // Following the anchor would replace the link, which is all in the fragment.
  const skip = (event: MouseEvent): void => {
    event.preventDefault();
    const target = main.current;
    target?.setAttribute('tabindex', '-1');
    target?.addEventListener('blur', () => target.removeAttribute('tabindex'), { once: true });
    target?.focus();
  };

  return (
    <header className="site-header row" hidden={hidden}>
      <a className="button skip-link" href="#main" onClick={skip}>
        Skip to the content
      </a>
      <span className="brand">
        <img src={logo} alt="" width="28" height="28" />
        ThreeBears Explorer
      </span>
      <ScreenLinks open={place.screen.route} hrefOf={hrefOf} />
      <div className="row push small site-tools">
        <button className="button tour-button" onClick={tour}>
          {midway ? 'Resume the tour' : 'Two-minute tour'}
        </button>
        <button
          className="button"
          title="Presenter mode (P)"
          aria-keyshortcuts="P"
          onClick={present}
        >
          Present
        </button>
        <CopyButton label="Copy link" text={() => window.location.href} />
        <Select
          label="Theme"
          options={THEMES}
          labelOf={(option) => THEME_LABELS[option]}
          value={theme.theme}
          onChange={theme.choose}
        />
      </div>
    </header>
  );
}
