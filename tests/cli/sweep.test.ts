import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { hostPath, MANIFEST_PATH } from '../../web/core/run/catalogue';
import { image, IMAGES, PUBLIC } from '../support/assets';
import { threebears } from '../support/cli';
import { scratchFolder } from '../support/scratch';

const { folder, write } = scratchFolder();
const hs = image('hs-bbear');

/** An app with one image, of which only the operations given are measured. */
function appWith(name: string, recorded: object, hostScheme = hs.scheme): string {
  const manifest = JSON.parse(readFileSync(join(PUBLIC, MANIFEST_PATH), 'utf8'));
  const entry = manifest.images.find(({ id }: { id: string }) => id === hs.id);
  write(
    `${name}/${MANIFEST_PATH}`,
    JSON.stringify({ ...manifest, images: [{ ...entry, recorded }] }),
  );
  write(`${name}/firmware/${hs.file}`, readFileSync(hs.path));
  write(`${name}/${hostPath(hs.scheme)}`, readFileSync(join(PUBLIC, hostPath(hostScheme))));
  return join(folder, name);
}

it('measures for itself, shows progress, and says where the record is stale', async () => {
  const { mac, keccak } = hs.recorded;
  const app = appWith('stale', { keccak, mac: { ...mac, cycles: 7 } });
  const { status, out, progress } = await threebears(['sweep', '--json'], app);
  const json = JSON.parse(out);
  expect(status).toBe(0);
  expect(json).toMatchObject({ format: 'threebears-sweep', version: 1 });
  expect(json.images[0]).toMatchObject({
    origin: 'measured',
    sha256: hs.sha256,
    operations: [
      { op: 'mac', cycles: mac.cycles, stackBytes: mac.stackBytes },
      { op: 'keccak', cycles: keccak.cycles },
    ],
    differences: [`mac cycles ${mac.cycles.toLocaleString('en-US')}, recorded as 7`],
  });
  expect(progress.slice(-2)).toEqual(['Measured 1 of 1: 100%', '']);
});

it('gives status 1 and no figure for a wrong answer', async () => {
  const app = appWith('wrong', { keygen: hs.recorded.keygen }, 'babybear-ephem');
  const { status, out, error } = await threebears(['sweep'], app);
  expect(status).toBe(1);
  expect(out).toMatch(/hs-bbear +- .*FAILED/);
  expect(error).toBe(
    'threebears: hs-bbear: Key generation: The result differs from the host build.\n',
  );
});

it('takes every image unless some are named or filtered', async () => {
  const ids = async (...args: string[]) =>
    JSON.parse((await threebears(['sweep', '--recorded', '--json', ...args])).out).images.map(
      (entry: { image: string }) => entry.image,
    );
  expect(await ids()).toEqual(IMAGES.map(({ id }) => id));
  expect(
    await ids('me-bbear', 'hs-bbear', 'hs-bbear-eph', '--mac', 'hs', '--scheme', 'babybear'),
  ).toEqual(['hs-bbear']);
  expect(await ids('--mcu', 'atmega128')).toContain('me-bbear-128');
});

it('writes the format that the extension names, under the conditions given', async () => {
  const path = join(folder, 'table.tex');
  const conditions = [
    '--chip',
    'atmega128',
    '--app-ram',
    '1000',
    '--clock',
    '8',
    '--voltage',
    '3.3',
  ];
  const { status, out } = await threebears([
    'sweep',
    hs.id,
    '--recorded',
    '--output',
    path,
    ...conditions,
  ]);
  const { stackBytes, bufferBytes } = hs.recorded.decaps;
  const over = (stackBytes + bufferBytes + 2 + 1000 - 4096).toLocaleString('en-US');
  expect([status, out]).toEqual([0, '']);
  expect(readFileSync(path, 'utf8')).toContain('time at 8 MHz, energy at 10 mA and 3.3 V');
  expect(readFileSync(path, 'utf8')).toContain(
    `RAM over by ${over} B & computed for the ATmega128 \\\\`,
  );
});

it.each([
  ['There is no image "nope"', ['nope']],
  ['No image has "toom-9" as its mac', ['--mac', 'toom-9']],
  ['No image is built with all those choices', ['me-bbear', '--mac', 'hs']],
  ['has the operation x25519', ['me-bbear', '--op', 'x25519']],
  ['cannot be used with', ['--json', '--format', 'csv']],
  ['from 0.5 to 12', ['--voltage', '0']],
  ['is not supported', ['--chip', 'z80']],
  ['its folder does not exist', ['--output', join(folder, 'no', 'x.csv')]],
])('refuses before it measures: %s', async (cause, args) => {
  const { status, error, progress } = await threebears(['sweep', ...args]);
  expect([status, error.split('\n').length, progress.join('')]).toEqual([2, 2, '']);
  expect(error).toContain(cause);
});
