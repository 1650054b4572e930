/** The package as others get it. This needs npm's registry, or its cache, for the build tools. */
import { spawn, spawnSync } from 'node:child_process';
import { cpSync, existsSync, openSync, readFileSync, statSync, symlinkSync } from 'node:fs';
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
  // In a clone, `npx threebears` runs this file as the build left it.
  expect(statSync(join(repository, 'dist/cli/threebears.js')).mode & 0o100).toBe(0o100);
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

const USE = `
import { InputError, run, sweep } from 'threebears-explorer';
const threads = { started: 0, ended: 0 };
process.on('worker', (thread) => {
  threads.started++;
  thread.on('exit', () => threads.ended++);
});
const mac = await run('${firmware.id}', { op: 'mac' });
const { images } = await sweep(['ml-kem-512', 'fast-bbear-eph'], { jobs: 2 });
const refused = await run('nope').catch((error) => error instanceof InputError);
const controller = new AbortController();
const options = { jobs: 2, signal: controller.signal, onProgress: () => controller.abort() };
const stopped = await sweep([], options).catch((error) => error.name);
const swept = images.map(({ origin, differences }) => [origin, differences]);
console.log(JSON.stringify({ mac, swept, refused, stopped, threads }));
`;

const TYPED = `
import { build, check, InputError, leaks, list, profile, run, sweep, trace, type RunOptions } from 'threebears-explorer';
const options: RunOptions = { op: 'mac', a: new Uint8Array(392), signal: AbortSignal.timeout(1) };
const numbers: (number | undefined)[] = [
  (await list()).images[0].flashBytes,
  (await run('hs-bbear', options)).operations[0].cycles,
  (await trace('hs-bbear', { onProgress: ({ doing }) => doing.length })).steps[0].cycle,
  (await profile(new Uint8Array(), { budget: 'ram=9' })).functions[0].selfCycles,
  (await leaks('a.elf', { function: 'f', arg: ['secret:16'] })).findings[0].pc,
  (await build('me-bbear', { depth: 2, output: 'a.elf' })).operations[0].cycles,
  (await check('a.elf')).entries[0].cases,
  (await sweep([], { appRam: 1 })).images[0].exchange?.cycles,
];
const error: Error = new InputError('');
// @ts-expect-error: there is no such operation.
await run('hs-bbear', { op: 'sign' });
// @ts-expect-error: the option is misspelt.
await run('hs-bbear', { maxcycles: 1 });
// @ts-expect-error: cycles are a number.
const text: string = (await profile('hs-bbear')).cycles;
`;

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

  it('builds a design from a source that it gives', () => {
    const path = 'threebears/mac/me.s';
    const threebears = (...args: string[]): string => tool(command, args, { cwd, env });
    const text = threebears('source', 'me-bbear', '--path', path);
    scratch.write(join(from, 'mine.s'), text.replace('ROUTINE bears_mac\n', '$&nop\n'));
    threebears('build', 'me-bbear', '--source', `${path}=mine.s`, '--output', 'mine.elf');
    const { operations } = JSON.parse(threebears('run', 'mine.elf', '--op', 'mac', '--json'));
    const cycles = image('me-bbear').recorded.mac.cycles + 1;
    expect(operations).toMatchObject([{ matchesHost: true, cycles }]);
  });

  it('is imported, sweeps in threads, prints nothing and leaves nothing running', () => {
    scratch.write(join(from, 'use.mjs'), USE);
    const { status, stdout, stderr } = spawnSync(process.execPath, ['use.mjs'], {
      cwd,
      env,
      encoding: 'utf8',
      timeout: 120_000,
    });
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    expect(JSON.parse(stdout)).toEqual({
      mac: JSON.parse(tool(command, ['run', firmware.id, '--op', 'mac', '--json'], { cwd, env })),
      swept: Array(2).fill(['measured', []]),
      refused: true,
      stopped: 'AbortError',
      threads: { started: 4, ended: 4 },
    });
  });

  it.each([
    ['nodenext', 'nodenext'],
    ['bundler', 'esnext'],
  ])('has types that check with moduleResolution %s', (moduleResolution, module) => {
    const compilerOptions = {
      module,
      moduleResolution,
      target: 'es2022',
      strict: true,
      types: [],
      noEmit: true,
    };
    scratch.write(
      join(from, 'tsconfig.json'),
      JSON.stringify({ compilerOptions, files: ['typed.mts'] }),
    );
    scratch.write(join(from, 'typed.mts'), TYPED);
    const { status, stdout } = spawnSync(join(ROOT, 'node_modules/.bin/tsc'), {
      cwd,
      env,
      encoding: 'utf8',
    });
    expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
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

  it.each(['bytes=500-100', 'bytes=-5', 'bytes=x'])('outlives a request for %s', async (range) => {
    const response = await fetch(served.url, { headers: { range } });
    expect(await response.text()).toBe(`${(await fetchFrom(served.url)).body}`);
  });

  it('gives status 2 and one line when its output cannot be written', () => {
    const stdout = openSync('/dev/full', 'w');
    const { status, stderr } = spawnSync(command, ['list'], { stdio: ['ignore', stdout, 'pipe'] });
    expect([status, `${stderr}`]).toEqual([
      2,
      'threebears: Cannot write the output: the disk is full.\n',
    ]);
  });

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
