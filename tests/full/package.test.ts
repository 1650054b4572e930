/** The package as others get it. This needs npm's registry, or its cache, for the build tools. */
import { spawn, spawnSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, symlinkSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { image, ROOT } from '../support/assets';
import { scratchFolder } from '../support/scratch';
import { tool } from '../support/tools';

const scratch = scratchFolder();
const repository = join(scratch.folder, 'repository');
const firmware = image('hs-bbear-eph');

/** Without what Vitest and an enclosing npm or git have set, as in a user's shell. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) =>
      !/^(NODE_ENV|VITEST.*|GIT_.*|npm_(package|lifecycle)_.*|npm_config_local_prefix)$/.test(name),
  ),
);

// A repository of the working tree, so that uncommitted work counts and dist/ is left alone.
beforeAll(() => {
  const files = tool('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: ROOT,
  });
  for (const file of files.split('\0').filter((file) => file && existsSync(join(ROOT, file)))) {
    cpSync(join(ROOT, file), join(repository, file));
  }
  const git = (...args: string[]): string => tool('git', args, { cwd: repository, env });
  git('init');
  git('add', '.');
  git(
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.invalid',
    'commit',
    '--no-gpg-sign',
    '-m',
    'All',
  );
}, 60_000);

function pack(): string {
  symlinkSync(join(ROOT, 'node_modules'), join(repository, 'node_modules'));
  const output = tool('npm', ['pack', '--silent'], { cwd: repository, env });
  return join(repository, output.trimEnd().split('\n').at(-1)!);
}

function fetchFrom(url: string): Promise<{ status?: number; type?: string; body: Buffer }> {
  return new Promise((resolve, reject) => {
    get(url, (response) => {
      const { statusCode: status, headers } = response;
      buffer(response).then(
        (body) => resolve({ status, type: headers['content-type'], body }),
        reject,
      );
    }).on('error', reject);
  });
}

describe.each([
  { from: 'a tarball', source: pack },
  { from: 'a git URL', source: () => `git+${pathToFileURL(repository)}` },
])('installed from $from', ({ from, source }) => {
  const cwd = join(scratch.folder, from);
  const command = join(cwd, 'node_modules/.bin/threebears');
  const stopServer = new AbortController();
  let served: { url: string; port: number };

  beforeAll(async () => {
    scratch.write(join(from, 'package.json'), '{ "private": true }');
    tool('npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', source()], { cwd, env });

    const server = spawn(command, ['serve', '--port', '0', '--json'], {
      cwd,
      env,
      signal: stopServer.signal,
    });
    served = await new Promise((resolve, reject) => {
      server.stdout.once('data', (json) => resolve(JSON.parse(`${json}`)));
      server.stderr.once('data', (message) => reject(new Error(`${message}`)));
      server.on('error', reject);
    });
  }, 600_000);

  afterAll(() => stopServer.abort());

  it('runs an exchange', () => {
    const report = JSON.parse(tool(command, ['run', firmware.id, '--json'], { cwd, env }));
    expect(report).toMatchObject({
      secretsMatch: true,
      operations: Array(3).fill({ matchesHost: true }),
    });
  });

  it('serves the page and its script on the loopback address', async () => {
    expect(served.url).toBe(`http://127.0.0.1:${served.port}/`);
    const page = await fetchFrom(served.url);
    expect(page).toMatchObject({ status: 200, type: expect.stringContaining('text/html') });
    const [, script] = /<script type="module"[^>]* src="([^"]+)"/.exec(`${page.body}`)!;
    expect((await fetchFrom(new URL(script, served.url).href)).type).toContain('javascript');
  });

  it('serves an image', async () => {
    const { body, type } = await fetchFrom(`${served.url}firmware/${firmware.file}`);
    expect(type).toBe('application/octet-stream');
    expect(body.equals(readFileSync(firmware.path))).toBe(true);
  });

  it.each(['firmware/missing.elf', '..%2f..%2fpackage.json', '%'])(
    'gives 404 for %s',
    async (path) => {
      expect((await fetchFrom(served.url + path)).status).toBe(404);
    },
  );

  it('gives status 2 and one line when its port is taken', () => {
    const args = ['serve', '--port', `${served.port}`];
    const { status, stderr } = spawnSync(command, args, {
      cwd,
      env,
      encoding: 'utf8',
      timeout: 60_000,
    });
    expect(status).toBe(2);
    expect(stderr).toMatch(/^threebears: .*it is in use.*\n$/);
  });
});
