import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { version } from '../../package.json';
import { image, IMAGES, PUBLIC } from '../support/assets';
import { threebears, type CliResult } from '../support/cli';
import { scratchFolder } from '../support/scratch';

const scratch = scratchFolder();
const truncatedElf = readFileSync(image('hs-bbear').path).subarray(0, 5000);

function expectRefused({ status, out, error }: CliResult, cause: string): void {
  expect({ status, out }).toEqual({ status: 2, out: '' });
  expect(error).toMatch(/^threebears: \P{Cc}{1,700}\n$/u);
  expect(error).toContain(cause);
}

describe('list', () => {
  it('gives the manifest as JSON', async () => {
    const { status, out } = await threebears(['list', '--json']);
    expect(status).toBe(0);
    expect(JSON.parse(out)).toMatchObject({
      images: IMAGES.map(({ id, file, scheme, mcu }) => ({ id, file, scheme, mcu })),
    });
  });

  it('gives a row for each image', async () => {
    const rows = (await threebears(['list'])).out.trimEnd().split('\n').slice(1);
    expect(rows.map((row) => row.split(' ')[0])).toEqual(IMAGES.map(({ id }) => id));
  });
});

it.each(['--help', 'help', 'serve --help', 'list --help', 'run --help'])(
  '%s helps',
  async (line) => {
    expect(await threebears(line.split(' '))).toMatchObject({
      status: 0,
      out: expect.stringContaining('Usage: threebears'),
      error: '',
    });
  },
);

it('--version gives the version', async () => {
  expect(await threebears(['--version'])).toMatchObject({ status: 0, out: `${version}\n` });
});

describe('status 2, with one line that names', () => {
  const run = (...args: string[]): string[] => ['run', 'hs-bbear', ...args];
  const file = (name: string, contents: string | Uint8Array): string =>
    `@${scratch.write(name, contents)}`;

  it.each([
    ['Name a command', []],
    ["unknown command 'rum'", ['rum']],
    ["unknown option '--jsno'", ['list', '--jsno']],
    ['missing required argument', ['run']],
    ['too many arguments', run('me-bbear')],
    ['There is no image "hs-bear"', ['run', 'hs-bear']],
    ['Try rlizard-ct, rlizard-alg5, or another', ['run', 'RLizard']],
    ['There is no image "\\u{1b}[2J"', ['run', '\x1b[2J']],
    ['there is no such file', ['run', join(scratch.folder, 'missing.elf')]],
    ['it is a folder', ['run', scratch.folder]],
    ['is not an ELF file', ['run', scratch.write('page.elf', '<!doctype html>')]],
    ['is truncated', ['run', scratch.write('cut.elf', truncatedElf)]],
    ['Allowed choices are keygen', run('--op', 'sign')],
    ['Allowed choices are', run('--op', 'x'.repeat(10_000))],
    ['There is no scheme "kyber"', run('--scheme', 'kyber')],
    ['hs-bbear is babybear, not mamabear', run('--scheme', 'mamabear')],
    ['"z80" is not supported', run('--mcu', 'z80')],
    ['The seed is too long', run('--seed', 'x'.repeat(257))],
    ['not a whole number from 1', run('--max-cycles', '1.5')],
    ['not a number from 0.1', run('--clock', 'fast')],
    ['not a whole number from 0', ['serve', '--port', '65536']],
    ['--pk must be 804 bytes, but has 2 bytes', run('--pk', 'abcd')],
    ['--sk is not hex', run('--sk', 'secret')],
    ['--coins does not apply to a whole exchange', run('--coins', '00')],
    ['--ct does not apply to --op mac', run('--op', 'mac', '--ct', '00')],
    ['not both', run('--op', 'keygen', '--coins', '00', '--sk', '00')],
    ['byte 195 must be zero', run('--op', 'mac', '--a', 'ff'.repeat(392))],
    ['Operand r is out of range', run('--op', 'mac', '--r', `${'00'.repeat(391)}02`)],
    ['missing.hex: there is no such file', run('--pk', `@${join(scratch.folder, 'missing.hex')}`)],
    ['but has 0 bytes', run('--pk', file('empty', ''))],
    ['but has 803 raw bytes', run('--pk', file('short', new Uint8Array(803)))],
    ['but has 402 bytes', run('--pk', file('half', 'ab'.repeat(402)))],
    ['is too big', run('--pk', file('huge', new Uint8Array(1e6)))],
  ])('%s', async (cause, args) => expectRefused(await threebears(args), cause));

  it.each(['firmware/manifest.json', 'firmware/hs-bbear.elf', 'host/babybear.wasm'])(
    'a truncated or missing %s',
    async (path) => {
      const app = join(scratch.folder, 'app');
      cpSync(PUBLIC, app, { recursive: true });
      scratch.write(join('app', path), readFileSync(join(PUBLIC, path)).subarray(0, 100));
      expectRefused(await threebears(run(), app), `${path} is truncated`);
      rmSync(join(app, path));
      expectRefused(await threebears(run(), app), 'there is no such file');
    },
  );

  it('an app that is not built', async () => {
    expectRefused(await threebears(['serve'], scratch.folder), 'The app is not built');
  });
});
