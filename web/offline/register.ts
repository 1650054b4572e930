/** The page's side of the service worker. */
import { RELEASE_META, SERVICE_WORKER_FILE } from './names';

export type OfflineState =
  | { readonly kind: 'unavailable' | 'saving' | 'saved' | 'updating' }
  | { readonly kind: 'outdated'; readonly update: () => void };

export function releaseOf(page: Document): string | undefined {
  return page.querySelector<HTMLMetaElement>(`meta[name=${RELEASE_META}]`)?.content;
}

/** A worker that takes over serves its own release's files, which this page must not mix in. */
async function reloadIfOtherRelease(): Promise<void> {
  const html = await (await fetch('index.html')).text();
  const served = releaseOf(new DOMParser().parseFromString(html, 'text/html'));
  if (served !== releaseOf(document)) window.location.reload();
}

/** Two copies of the site on one host are updated apart. */
function filesLock(): string {
  return `local files of ${new URL('.', document.baseURI).href}`;
}

let holdsFiles = false;

/** Tells every tab, for as long as this one is open, that reloading it would lose the user's files. */
export function announceLocalFiles(): void {
  if (holdsFiles || releaseOf(document) === undefined || !('locks' in navigator)) return;
  holdsFiles = true;
  // A frame that is refused a lock is refused a service worker too, so no update reloads it.
  navigator.locks
    .request(filesLock(), { mode: 'shared' }, () => new Promise(() => {}))
    .catch(() => {});
}

export async function countTabsWithFiles(): Promise<number> {
  const { held = [] } = await navigator.locks.query();
  return held.filter(({ name }) => name === filesLock()).length;
}

/** A swap that has not come by then has been missed. */
const SWAP_MS = 1500;

/**
 * Chromium swaps workers once the old one has stopped, and asks that to stop only once. If any tab
 * fetches a file just then, it starts again, and the swap can wait for minutes. Only another new
 * worker makes Chromium ask again, and the same script under another URL is one.
 */
function swapTo(waiting: ServiceWorker): void {
  waiting.postMessage('go');
  setTimeout(() => {
    if (waiting.state !== 'installed') return;
    // With no network, Chromium's own long wait is all that is left.
    navigator.serviceWorker.register(`${SERVICE_WORKER_FILE}?try=${Date.now()}`).catch(() => {});
  }, SWAP_MS);
}

/** The URL in use, which `swapTo` may have chosen. Any other would pass for a new release. */
async function workerUrl(): Promise<string> {
  const usual = new URL(SERVICE_WORKER_FILE, document.baseURI).href;
  const { installing, waiting, active } = (await navigator.serviceWorker.getRegistration()) ?? {};
  const inUse = (installing ?? waiting ?? active)?.scriptURL;
  return inUse?.startsWith(usual) ? inUse : usual;
}

/** Browsers allow a service worker only over HTTPS or from this computer. */
export async function keepOffline(report: (state: OfflineState) => void): Promise<void> {
  if (releaseOf(document) === undefined || !('serviceWorker' in navigator)) return;
  const { serviceWorker } = navigator;
  serviceWorker.addEventListener('controllerchange', () => void reloadIfOtherRelease());
  const registration = await serviceWorker.register(await workerUrl());

  let wanted = false;
  let told: ServiceWorker | undefined;
  const update = (): void => {
    wanted = true;
    look();
  };
  const look = (): void => {
    const { active, waiting, installing } = registration;
    // A release that comes later needs its own consent.
    if (!waiting && !installing) wanted = false;
    for (const worker of [active, waiting, installing]) {
      worker?.addEventListener('statechange', look);
    }
    if (wanted && waiting) {
      if (waiting !== told) swapTo((told = waiting));
      report({ kind: 'updating' });
    } else if (active && waiting) report({ kind: 'outdated', update });
    else if (active?.state === 'activated') report({ kind: 'saved' });
    else report({ kind: (active ?? waiting ?? installing) ? 'saving' : 'unavailable' });
  };
  registration.addEventListener('updatefound', look);
  look();
}
