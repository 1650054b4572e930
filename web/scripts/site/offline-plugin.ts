/** After the site is written: adds the single HTML file, the release's mark and the service worker. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, type Plugin, type UserConfig } from 'vite';
import type { PrecacheEntry } from 'workbox-precaching';
import { RELEASE_META, SERVICE_WORKER_FILE, SINGLE_FILE } from '../../offline/names.js';
import { integrityOf, readFolder } from './files.js';
import { buildSingleFile } from './single-file.js';

/** The single file holds the whole site again, so no browser keeps it. */
const NOT_SAVED = [SERVICE_WORKER_FILE, SINGLE_FILE];

function listFiles(folder: string): PrecacheEntry[] {
  return [...readFolder(folder)].map(([url, contents]) => {
    const integrity = integrityOf(contents);
    // The name of an asset holds its hash, so the copy that the page has just fetched will do.
    return { url, revision: url.startsWith('assets/') ? null : integrity, integrity };
  });
}

/** Gives a built site its service worker. Run it again after any change to the site's files. */
export async function sealRelease(folder: string): Promise<void> {
  const index = join(folder, 'index.html');
  const siteFiles = (): string =>
    JSON.stringify(listFiles(folder).filter(({ url }) => !NOT_SAVED.includes(url)));
  const mark = `<meta name="${RELEASE_META}" content="${integrityOf(siteFiles())}">`;
  const markOrPlace = new RegExp(`(<meta name="${RELEASE_META}".*?>)?(?=</head>)`);
  writeFileSync(index, readFileSync(index, 'utf8').replace(markOrPlace, mark));

  await build({
    configFile: false,
    publicDir: false,
    logLevel: 'warn',
    define: { SITE_FILES: siteFiles(), 'process.env.NODE_ENV': '"production"' },
    build: {
      outDir: folder,
      emptyOutDir: false,
      lib: {
        entry: 'web/offline/service-worker.ts',
        formats: ['iife'],
        name: 'worker',
        fileName: () => SERVICE_WORKER_FILE,
      },
    },
  });
}

export function offline(app: () => UserConfig): Plugin {
  return {
    name: 'offline',
    apply: 'build',
    async writeBundle({ dir = '' }) {
      const licenses = readFileSync(join(dir, 'licenses.md'));
      writeFileSync(join(dir, SINGLE_FILE), await buildSingleFile(app(), licenses));
      await sealRelease(dir);
    },
  };
}
