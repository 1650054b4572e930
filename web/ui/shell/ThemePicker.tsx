import { useLayoutEffect, useState, type ReactNode } from 'react';
import { storedTheme, storeTheme, THEMES, type Theme } from './settings';

const LABELS: Record<Theme, string> = {
  system: 'System theme',
  light: 'Light theme',
  dark: 'Dark theme',
};

export function ThemePicker(): ReactNode {
  const [theme, setTheme] = useState(storedTheme);
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);

  const choose = (chosen: Theme): void => {
    setTheme(chosen);
    storeTheme(chosen);
  };
  return (
    <select
      aria-label="Theme"
      value={theme}
      onChange={(event) => choose(event.target.value as Theme)}
    >
      {THEMES.map((option) => (
        <option key={option} value={option}>
          {LABELS[option]}
        </option>
      ))}
    </select>
  );
}
