/** The whole app as one HTML file that runs from `file://`. */
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { build, mergeConfig, transformWithOxc, type Rolldown, type UserConfig } from 'vite';
import { integrityOf, readFolder, type SiteFiles } from './files.js';

const LOADER = 'web/offline/single-file-loader.ts';

/** Vite never inlines a page's icon, nor then any other use of the same picture. */
function inlineIcon(html: string): string {
  return html.replace(
    /(?<=rel="icon" href=")[^"]+/,
    (path) => `data:image/svg+xml;base64,${readFileSync(`web/${path}`, 'base64')}`,
  );
}

/** One script and one style sheet, and a plain script for each worker: `file://` allows no other. */
const UNSPLIT: UserConfig = {
  plugins: [{ name: 'inline-icon', transformIndexHtml: { order: 'pre', handler: inlineIcon } }],
  worker: { format: 'iife' },
  build: {
    write: false,
    license: false,
    cssCodeSplit: false,
    modulePreload: false,
    assetsInlineLimit: () => true,
    chunkSizeWarningLimit: Infinity,
    rolldownOptions: {
      output: { codeSplitting: false, entryFileNames: 'app.js', assetFileNames: 'app[extname]' },
    },
  },
};

/** `unpack` in the loader reads it. */
function archiveOf(files: SiteFiles): string {
  const index = JSON.stringify([...files].map(([path, { length }]) => [path, length]));
  return gzipSync(Buffer.concat([Buffer.from(`${index}\n`), ...files.values()])).toString('base64');
}

function securityPolicy(scripts: readonly (string | Buffer)[]): string {
  const hashes = scripts.map((script) => `'${integrityOf(script)}'`).join(' ');
  return `default-src data: blob:; script-src ${hashes} 'wasm-unsafe-eval'; worker-src blob:; style-src 'unsafe-inline'`;
}

/** `licenses` are those of the libraries inside, which must travel with them. */
export async function buildSingleFile(app: UserConfig, licenses: Buffer): Promise<string> {
  const config = { ...mergeConfig(app, UNSPLIT), configFile: false, logLevel: 'warn' } as const;
  const { output } = (await build(config)) as Rolldown.RolldownOutput;
  const files = readFolder('public').set('licenses.md', licenses);
  for (const file of output) {
    files.set(file.fileName, Buffer.from(file.type === 'chunk' ? file.code : file.source));
  }

  const { code: loader } = await transformWithOxc(readFileSync(LOADER, 'utf8'), LOADER);
  const policy = securityPolicy([loader, files.get('app.js') ?? '']);
  const page = String(files.get('index.html'))
    .replace(/<script type="module".*?<\/script>|<link rel="stylesheet".*?>/g, '')
    .replace('<title>', `<meta http-equiv="Content-Security-Policy" content="${policy}" />\n$&`);
  files.delete('index.html');
  const archive = `<script id="archive" type="application/gzip">${archiveOf(files)}</script>`;
  // The loader comes first, so that a file cut short still says what is wrong with it.
  return page.replace(
    '</body>',
    () => `<script type="module">${loader}</script>\n${archive}\n</body>`,
  );
}
