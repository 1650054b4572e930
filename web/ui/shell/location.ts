/** The URL is the app's state. Everything else on a screen is derived from it. */
import { useMemo, useSyncExternalStore } from 'react';
import { parseLink, type Link } from '../../core/links/link';

function subscribe(listener: () => void): () => void {
  window.addEventListener('hashchange', listener);
  return () => window.removeEventListener('hashchange', listener);
}

export function useLink(): Link {
  const hash = useSyncExternalStore(subscribe, () => window.location.hash);
  return useMemo(() => parseLink(hash), [hash]);
}

/** `replace` is for changes too fine for the Back button, such as typing. */
export function navigate(hash: string, history: 'push' | 'replace' = 'push'): void {
  if (hash === window.location.hash) return;
  window.history[history === 'push' ? 'pushState' : 'replaceState'](null, '', hash);
  window.dispatchEvent(new HashChangeEvent('hashchange'));
}
