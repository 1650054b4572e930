/** What the browser remembers between visits. docs/using/links.md describes the format. */

const KEY = 'threebears-explorer.settings';
const VERSION = 1;

export const THEMES = ['system', 'light', 'dark'] as const;
export type Theme = (typeof THEMES)[number];

/** Storage can be switched off, full or damaged. The page then works without it. */
function readSettings(): Record<string, unknown> {
  try {
    const stored: unknown = JSON.parse(localStorage.getItem(KEY) ?? '{}');
    return typeof stored === 'object' ? { ...stored } : {};
  } catch {
    return {};
  }
}

export function storedTheme(): Theme {
  const { theme } = readSettings();
  return THEMES.find((known) => known === theme) ?? 'system';
}

/** Keeps whatever a newer release has stored beside it. */
export function storeTheme(theme: Theme): void {
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, ...readSettings(), theme }));
  } catch {
    // The choice then lasts for this visit only.
  }
}
