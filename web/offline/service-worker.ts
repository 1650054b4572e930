/**
 * Keeps one whole release. A new one is fetched beside it, checked file by file, and used only
 * when a page asks for it or all pages have closed.
 */
import { addPlugins, precacheAndRoute, type PrecacheEntry } from 'workbox-precaching';

/** The build lists them, each with the hash that its download must have. */
declare const SITE_FILES: PrecacheEntry[];

/** The little that is used of a service worker's globals, whose types clash with the page's. */
declare const self: EventTarget & {
  skipWaiting(): Promise<void>;
  readonly clients: { claim(): Promise<void> };
};

/** Marks a saved response whose body is gzip. An earlier release may have saved it plain. */
const PACKED = 'x-saved-as-gzip';

function piped(
  { body }: Response,
  through: GenericTransformStream,
  headers: HeadersInit,
): Response {
  return new Response(body?.pipeThrough(through), { headers });
}

// ELF files are much of the site, and shrink to a third. Scripts stay plain, so that the browser
// keeps their compiled code.
addPlugins([
  {
    cacheWillUpdate: ({ request, response }) =>
      Promise.resolve(
        new URL(request.url).pathname.endsWith('.elf')
          ? piped(response, new CompressionStream('gzip'), { [PACKED]: '1' })
          : response,
      ),
    cachedResponseWillBeUsed: ({ cachedResponse: saved }) =>
      Promise.resolve(
        saved?.headers.has(PACKED)
          ? piped(saved, new DecompressionStream('gzip'), {
              'content-type': 'application/octet-stream',
            })
          : saved,
      ),
  },
]);

// A course site may add its own query to a link.
precacheAndRoute(SITE_FILES, { ignoreURLParametersMatching: [/./] });

self.addEventListener('message', () => void self.skipWaiting());

// So that the very first visit can go on without a network.
self.addEventListener('activate', (event) => {
  (event as Event & { waitUntil(work: Promise<void>): void }).waitUntil(self.clients.claim());
});
