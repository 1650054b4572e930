import type { ReactNode } from 'react';
import { SCREENS } from './screens';

interface ScreenLinksProps {
  readonly open: string;
  readonly hrefOf: (route: string) => string;
}

export function ScreenLinks({ open, hrefOf }: ScreenLinksProps): ReactNode {
  return (
    <nav className="screen-links" aria-label="Screens">
      {SCREENS.map(({ route, label }) => (
        <a key={route} href={hrefOf(route)} aria-current={route === open ? 'page' : undefined}>
          {label}
        </a>
      ))}
    </nav>
  );
}
