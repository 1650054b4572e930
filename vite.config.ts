import { chmodSync } from 'node:fs';
import react from '@vitejs/plugin-react';
import { mergeConfig, type Plugin, type UserConfig } from 'vite';
import { defineConfig } from 'vitest/config';
import { firmwareRebuilder } from './firmware/tools/dev-plugin.js';
import { lessons } from './web/scripts/site/lessons-plugin.js';
import { offline } from './web/scripts/site/offline-plugin.js';

const SECURITY_POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:";

/** In the page itself, so that it holds on any static host. The dev server needs inline scripts. */
const securityPolicy: Plugin = {
  name: 'security-policy',
  apply: 'build',
  transformIndexHtml: () => [
    { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: SECURITY_POLICY } },
  ],
};

/** What the site and the single HTML file share. */
const app = (): UserConfig => ({
  root: 'web',
  publicDir: '../public',
  base: './',
  plugins: [lessons(), react()],
  define: { global: 'globalThis' }, // for Plotly
  worker: { format: 'es' },
  build: {
    outDir: '../dist/app',
    emptyOutDir: true,
    assetsInlineLimit: 0, // the policy allows no fonts in data: URLs
    chunkSizeWarningLimit: 1500, // Plotly, which loads only when a chart comes into view
    license: { fileName: 'licenses.md' },
    rolldownOptions: { checks: { pluginTimings: false } },
  },
});

/** `--mode quick` leaves out the single file and the service worker. */
function site(mode: string): UserConfig {
  const plugins = [securityPolicy, firmwareRebuilder(), mode !== 'quick' && offline(app)];
  return mergeConfig(app(), { plugins });
}

/** `npx` sets this mode only on its first use, and each build writes the file afresh. */
const executable: Plugin = {
  name: 'executable',
  writeBundle: ({ dir }) => chmodSync(`${dir}/threebears.js`, 0o755),
};

/** The command line and the Node API, which share their chunks and need no other package. */
const cli: UserConfig = {
  publicDir: false,
  plugins: [executable],
  ssr: { noExternal: true },
  build: {
    ssr: true,
    outDir: 'dist/cli',
    target: 'node20',
    license: { fileName: 'licenses.md' },
    rolldownOptions: {
      input: {
        threebears: 'web/cli/threebears.ts',
        index: 'web/node/index.ts',
        'sweep-thread': 'web/node/sweep-thread.ts',
        // tinypool starts each thread from this path, beside the chunk that holds it.
        'entry/worker': 'node_modules/tinypool/dist/entry/worker.js',
      },
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
};

/** The API's types, as one file that imports nothing. The plugin is slow to load, so it waits. */
async function types(): Promise<UserConfig> {
  const { dts } = await import('rolldown-plugin-dts');
  return {
    publicDir: false,
    oxc: { exclude: /\.d\.ts$/ },
    plugins: [dts({ emitDtsOnly: true, compilerOptions: { lib: ['ES2023'], types: [] } })],
    build: {
      ssr: 'web/node/index.ts',
      outDir: 'dist/types',
      rolldownOptions: { checks: { pluginTimings: false } },
    },
  };
}

const tests = defineConfig({
  test: {
    maxWorkers: '100%', // the default spares a core, which doubles the time on two
    projects: [
      {
        plugins: [lessons()],
        test: {
          name: 'quick',
          include: ['tests/{unit,firmware,cli}/**/*.test.ts'],
          testTimeout: 120_000,
          isolate: false, // so that a worker loads the images once, and not for each file
        },
      },
      {
        test: {
          name: 'full',
          include: ['tests/full/**/*.test.ts'],
          testTimeout: 600_000,
          isolate: false,
        },
      },
    ],
  },
});

export default defineConfig(({ mode }) =>
  mode === 'test' ? tests : mode === 'cli' ? cli : mode === 'types' ? types() : site(mode),
);
