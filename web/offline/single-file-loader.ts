/**
 * Starts the app inside the single HTML file, where `file://` allows no fetch and no worker script.
 * It unpacks the site's files, and answers the app's requests for them from memory.
 * It goes into the page as it is, so it imports nothing.
 */

/** By absolute URL. */
type Files = ReadonlyMap<string, Blob>;

/** The archive is gzip of one line of JSON, `[[path, length], …]`, and then each file's bytes. */
async function unpack(base64: string): Promise<Files> {
  const gzip = await fetch(`data:application/gzip;base64,${base64}`);
  const stream = gzip.body?.pipeThrough(new DecompressionStream('gzip'));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let end = bytes.indexOf('\n'.charCodeAt(0)) + 1;
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end))) as [string, number][];
  return new Map(
    index.map(([path, length]) => [
      new URL(path, document.baseURI).href,
      new Blob([bytes.subarray(end, (end += length))]),
    ]),
  );
}

/** Workers get this function as text, so it uses nothing outside itself. */
function answerFetches(files: Files): void {
  const fetchOther = globalThis.fetch;
  globalThis.fetch = (input, options) => {
    const url = input instanceof Request ? input.url : String(input);
    if (/^(data|blob):/.test(url)) return fetchOther(input, options);
    const file = files.get(url);
    return Promise.resolve(new Response(file, { status: file ? 200 : 404 }));
  };
}

/** A worker's first message is the files. The app's own listeners never see it. */
const WORKER_PRELUDE = `addEventListener('message', (event) => {
  event.stopImmediatePropagation();
  (${answerFetches.toString()})(event.data);
}, { once: true });\n`;

function answerWorkers(files: Files): void {
  const scripts = new Map<string, string>();
  const scriptFor = (url: string): string => {
    const parts = [WORKER_PRELUDE, files.get(url) ?? ''];
    const script =
      scripts.get(url) ?? URL.createObjectURL(new Blob(parts, { type: 'text/javascript' }));
    scripts.set(url, script);
    return script;
  };
  globalThis.Worker = class extends Worker {
    constructor(url: string | URL) {
      super(scriptFor(String(url)));
      this.postMessage(files);
    }
  };
}

function answerDownloads(files: Files): void {
  document.addEventListener('click', (event) => {
    const link = event.target instanceof Element ? event.target.closest('a') : null;
    const file = link && files.get(link.href);
    if (!file) return;
    event.preventDefault();
    const download = link.download || link.pathname.split('/').at(-1);
    Object.assign(document.createElement('a'), {
      href: URL.createObjectURL(file),
      download,
    }).click();
  });
}

async function start(): Promise<void> {
  const archive = document.getElementById('archive');
  const files = await unpack(archive?.textContent ?? '');
  archive?.remove();
  answerFetches(files);
  answerWorkers(files);
  answerDownloads(files);
  const textOf = async (path: string): Promise<string | undefined> =>
    files.get(new URL(path, document.baseURI).href)?.text();
  document.head.append(
    Object.assign(document.createElement('style'), { textContent: await textOf('app.css') }),
    Object.assign(document.createElement('script'), {
      type: 'module',
      textContent: await textOf('app.js'),
    }),
  );
}

start().catch(() => {
  document.body.textContent =
    'This copy of ThreeBears Explorer is damaged or incomplete, or the browser is too old for it. Download it again, or open it in a current Chrome, Edge or Firefox.';
});
