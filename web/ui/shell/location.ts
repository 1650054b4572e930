/** The URL is the app's state. Everything else on a screen is derived from it. */
import { useMemo, useState, useSyncExternalStore } from 'react';
import { parseLink, type Link } from '../../core/links/link';

function subscribe(listener: () => void): () => void {
  window.addEventListener('hashchange', listener);
  return () => window.removeEventListener('hashchange', listener);
}

function useHash(): string {
  return useSyncExternalStore(subscribe, () => window.location.hash);
}

export function useLink(): Link {
  const hash = useHash();
  return useMemo(() => parseLink(hash), [hash]);
}

/**
 * Gives the link to each screen: another as it was left, and the open one afresh.
 * A link that is not `sound` is not worth going back to.
 */
export function useLastLinks(open: string, sound: boolean): (route: string) => string {
  const hash = useHash();
  const [left, setLeft] = useState<Record<string, string | undefined>>({});
  const kept = sound ? hash : undefined;
  if (left[open] !== kept) setLeft({ ...left, [open]: kept });
  return (route) => (route === open ? undefined : left[route]) ?? `#/${route}`;
}

/** `replace` is for changes too fine for the Back button, such as typing. */
export function navigate(hash: string, history: 'push' | 'replace' = 'push'): void {
  if (hash === window.location.hash) return;
  window.history[history === 'push' ? 'pushState' : 'replaceState'](null, '', hash);
  window.dispatchEvent(new HashChangeEvent('hashchange'));
}
