import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect, it } from 'vitest';
import { apiFor } from '../../web/node/api';
import { PUBLIC } from '../support/assets';
import { threebears } from '../support/cli';
import { scratchFolder } from '../support/scratch';

const { folder, write } = scratchFolder();
const api = apiFor({ appFolder: PUBLIC });

it('writes the library as a ZIP file that Arduino can install', async () => {
  const output = join(folder, 'MicroKem.zip');
  const { status, out } = await threebears(['export', '--format', 'arduino', '--output', output]);
  expect([status, out]).toEqual([0, expect.stringContaining('Wrote MicroKem')]);
  const files = unzipSync(readFileSync(output));
  const paths = Object.keys(files);
  expect(paths.filter((path) => !path.startsWith('MicroKem/'))).toEqual([]);
  for (const path of ['library.properties', 'README.md', 'LICENSE', 'src/MicroKem.h'])
    expect(paths).toContain(`MicroKem/${path}`);
  const { name, version } = JSON.parse(strFromU8(files['MicroKem/library.json'])) as Record<
    string,
    string
  >;
  expect(strFromU8(files['MicroKem/library.properties'])).toContain(
    `name=${name}\nversion=${version}\n`,
  );
  // Arduino would not assemble these, and PlatformIO would.
  expect(paths.filter((path) => path.endsWith('.s'))).toEqual([]);
  // A plain Makefile or an IDE names each object after its source, without the ending.
  const objects = paths.flatMap((path) => /([^/]+)\.[cS]$/.exec(path)?.[1] ?? []);
  expect(objects).toContain('shared-library-wipe');
  expect(objects).toEqual([...new Set(objects)]);
});

it('writes an image as a folder, again, but never over a file that was edited', async () => {
  const output = join(folder, 'new', 'x25519');
  const report = await api.export('x25519', { output });
  expect(report).toMatchObject({ format: 'make', name: 'x25519' });
  expect(report.files.filter((path) => !existsSync(join(output, path)))).toEqual([]);
  expect(await api.export('x25519', { format: 'make', output })).toEqual(report);
  const edited = write('new/x25519/Makefile', 'mine');
  await expect(api.export('x25519', { output })).rejects.toThrow(/Makefile exists and differs/);
  expect(readFileSync(edited, 'utf8')).toBe('mine');
});

it.each([
  [/Give --output/],
  [/Give --output/, '--output', '-'],
  [/needs an IMAGE/, '--format', 'make', '--output', join(folder, 'a')],
  [/takes no IMAGE/, 'x25519', '--format', 'arduino', '--output', join(folder, 'a.zip')],
  [/x25519/, 'x2559', '--output', join(folder, 'a')],
  [/its folder is a file/, 'x25519', '--output', write('plain', '')],
  [/its folder does not exist/, '--output', join(folder, 'none', 'a.zip')],
])('refuses with %s', async (message, ...args) => {
  const { status, error } = await threebears(['export', ...args]);
  expect([status, error]).toEqual([2, expect.stringMatching(message)]);
});
