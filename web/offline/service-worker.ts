/**
 * Keeps one whole release. A new one is fetched beside it, checked file by file, and used only
 * when a page asks for it or all pages have closed.
 */
import { precacheAndRoute, type PrecacheEntry } from 'workbox-precaching';

/** The build lists them, each with the hash that its download must have. */
declare const SITE_FILES: PrecacheEntry[];

/** The little that is used of a service worker's globals, whose types clash with the page's. */
declare const self: EventTarget & {
  skipWaiting(): Promise<void>;
  readonly clients: { claim(): Promise<void> };
};

// A course site may add its own query to a link.
precacheAndRoute(SITE_FILES, { ignoreURLParametersMatching: [/./] });

self.addEventListener('message', () => void self.skipWaiting());

// So that the very first visit can go on without a network.
self.addEventListener('activate', (event) => {
  (event as Event & { waitUntil(work: Promise<void>): void }).waitUntil(self.clients.claim());
});
