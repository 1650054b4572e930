/** The URL is the app's state. Everything else on a screen is derived from it. */
import { useEffect, useMemo, useState, useSyncExternalStore } from 'react';
import { parseLink, type Link } from '../links/hash';
import { framed, framedLike, type Framing } from './shell-link';

/** `replace` is for changes too fine for the Back button, such as typing. */
export type History = 'push' | 'replace';

function subscribe(listener: () => void): () => void {
  window.addEventListener('hashchange', listener);
  return () => window.removeEventListener('hashchange', listener);
}

export function useHash(): string {
  return useSyncExternalStore(subscribe, () => window.location.hash);
}

export function useLink(): Link {
  const hash = useHash();
  return useMemo(() => parseLink(hash), [hash]);
}

/**
 * Gives the link to each screen: another as it was left, and the open one afresh.
 * `kept` is the open screen's link, if that is worth going back to.
 */
export function useLastLinks(open: string, kept: string | undefined): (route: string) => string {
  const [left, setLeft] = useState<Record<string, string | undefined>>({});
  if (left[open] !== kept) setLeft({ ...left, [open]: kept });
  return (route) => (route === open ? undefined : left[route]) || `#/${route}`;
}

/** A frame shares its history with the page that holds it, whose Back button is not ours to fill. */
function isInFrame(): boolean {
  return window.parent !== window;
}

function go(hash: string, history: History): void {
  if (hash === window.location.hash) return;
  const adds = history === 'push' && !isInFrame();
  window.history[adds ? 'pushState' : 'replaceState'](null, '', hash || '#/');
  window.dispatchEvent(new HashChangeEvent('hashchange'));
}

/** Presenter mode, the tour, an embedding and a fixed theme all stay as they are. */
export function navigate(hash: string, history: History = 'push'): void {
  go(framedLike(hash, window.location.hash), history);
}

/** Frames the open screen in another way. */
export function reframe(framing: Framing, history: History = 'replace'): void {
  go(framed(window.location.hash, framing), history);
}

/** The page's whole address, with another link after `#`. */
export function urlOf(hash: string): string {
  return window.location.href.split('#')[0] + hash;
}

/** Anchors keep the framing, as `navigate` does. In an embedded view, other screens open a tab. */
export function useFramedAnchors(route: string, embedded: boolean): void {
  useEffect(() => {
    const follow = (event: MouseEvent): void => {
      const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
      if (modified || event.defaultPrevented || !(event.target instanceof Element)) return;
      const href = event.target.closest('a:not([target])')?.getAttribute('href');
      if (!href?.startsWith('#/')) return;
      const hash = framedLike(href, window.location.hash);
      if (hash === href && !isInFrame()) return;
      event.preventDefault();
      if (embedded && parseLink(href).screen !== route)
        window.open(urlOf(href), '_blank', 'noopener');
      else if (isInFrame()) window.location.replace(urlOf(hash));
      else window.location.hash = hash;
    };
    document.addEventListener('click', follow);
    return () => document.removeEventListener('click', follow);
  }, [route, embedded]);
}
