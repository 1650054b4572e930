import { useLayoutEffect, useState, type ReactNode } from 'react';
import { Select } from '../parts/Select';
import type { Framing } from './shell-link';
import { reframe } from './location';
import { storedTheme, storeTheme, THEMES, type Theme } from './settings';

const LABELS: Record<Theme, string> = {
  system: 'System theme',
  light: 'Light theme',
  dark: 'Dark theme',
};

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

export function ThemePicker({ theme, choose }: ThemeChoice): ReactNode {
  return (
    <Select
      label="Theme"
      options={THEMES}
      labelOf={(option) => LABELS[option]}
      value={theme}
      onChange={choose}
    />
  );
}
