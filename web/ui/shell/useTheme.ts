import { useLayoutEffect, useState } from 'react';
import { reframe } from './location';
import { storedTheme, storeTheme, type Theme } from './settings';
import type { Framing } from './shell-link';

export interface ThemeChoice {
  readonly theme: Theme;
  readonly choose: (theme: Theme) => void;
}

/** A link's theme is never stored, and holds until the user chooses another. */
export function useTheme(framing: Framing): ThemeChoice {
  const [stored, setStored] = useState(storedTheme);
  const theme = framing.theme ?? stored;
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);

  const choose = (chosen: Theme): void => {
    setStored(chosen);
    storeTheme(chosen);
    if (framing.theme) reframe({ ...framing, theme: undefined });
  };
  return { theme, choose };
}
