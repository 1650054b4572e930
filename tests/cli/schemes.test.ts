/** What the command line does for images unlike the paper's. */
import { readFileSync } from 'node:fs';
import { ml_kem512 } from '@noble/post-quantum/ml-kem.js';
import { describe, expect, it } from 'vitest';
import { EEPROM_KEY_MARKER } from '../../web/core/program/program';
import { toHex } from '../../web/core/base/bytes';
import { BearsModel } from '../../web/core/schemes/threebears/model/threebears';
import { image } from '../support/assets';
import { threebears } from '../support/cli';
import { shortKeyOf } from '../support/ml-kem-sets';
import { scratchFolder } from '../support/scratch';

const scratch = scratchFolder();
const bytes = (length: number, first: number) => Uint8Array.from({ length }, (_, i) => first + i);

async function json(...args: string[]) {
  const { status, out } = await threebears([...args, '--json']);
  return { ...JSON.parse(out), exit: status };
}

describe('a public key in EEPROM', () => {
  const model = new BearsModel({ dimension: 2, variance128: 72, cca: true });
  const [pk, coins] = [model.keygen(bytes(40, 1)), bytes(32, 7)];
  const encaps = ['--op', 'encaps', '--pk', toHex(pk), '--coins', toHex(coins)];
  const elf = readFileSync(image('tiny-bbear').path);

  it('is known from the ELF alone, takes no SRAM, and has its write time apart', async () => {
    const file = scratch.write('marked.elf', Buffer.concat([elf, Buffer.of(0)]));
    expect(await json('run', file, ...encaps)).toMatchObject({
      exit: 0,
      eeprom: { bytes: 804, writeMilliseconds: 2733.6 },
      operations: [
        { bufferBytes: 917 + 32 + 32, outputs: { ss: toHex(model.encaps(pk, coins).ss) } },
      ],
    });
  });

  it('can be declared for a file that does not say', async () => {
    const unmarked = Buffer.from(elf);
    unmarked.write('x', elf.indexOf(EEPROM_KEY_MARKER));
    const args = ['run', scratch.write('unmarked.elf', unmarked), ...encaps, '--max-cycles', '1'];
    expect((await json(...args)).operations[0].bufferBytes).toBe(981 + 804);
    expect((await json(...args, '--public-key', 'eeprom')).operations[0].bufferBytes).toBe(981);
  });

  it('is kept in a saved profile', async () => {
    const path = scratch.write('tiny.run.json', '');
    await threebears(['profile', 'tiny-bbear', ...encaps, '--max-cycles', '1', '--save', path]);
    const { start } = JSON.parse(readFileSync(path, 'utf8')).run.source;
    expect(start.eeprom).toBe(Buffer.from(pk).toString('base64'));
  });
});

describe('messages that pass through the port', () => {
  const seed = bytes(64, 3);
  const { publicKey, secretKey } = ml_kem512.keygen(seed);
  const key = shortKeyOf(seed, secretKey);
  const { cipherText, sharedSecret } = ml_kem512.encapsulate(publicKey, bytes(32, 9));
  const ID = 'ml-kem-512-stream';

  it('take no SRAM, and their callbacks are stated apart', async () => {
    const args = ['run', ID, '--op', 'encaps', '--sk', toHex(key), '--coins', toHex(bytes(32, 9))];
    // A read takes 6 cycles a byte and 8 more, and a write 6 more. The key's t is read twice.
    const callbackCycles = 32 * (6 * 48 + 8) + (6 * 32 + 8) + 24 * (6 * 32 + 6);
    const outputs = { ct: toHex(cipherText), ss: toHex(sharedSecret) };
    expect(await json(...args)).toMatchObject({
      exit: 0,
      outsideRam: expect.stringContaining('800 bytes must lie in flash, EEPROM'),
      operations: [{ bufferBytes: 32 + 32, callbackCycles, outputs }],
    });
  });

  it('are kept in a saved profile, which runs on to the right secret', async () => {
    const path = scratch.write('stream.run.json', '');
    const given = ['--op', 'decaps', '--sk', toHex(seed), '--ct', toHex(cipherText)];
    await threebears(['profile', ID, ...given, '--max-cycles', '1', '--save', path]);
    const { start } = JSON.parse(readFileSync(path, 'utf8')).run.source;
    const saved = Buffer.from(cipherText).toString('base64');
    expect(start.args[1]).toEqual({ name: 'ct', kind: 'public', port: 'in', bytes: saved });
    expect(await json('profile', path, '--max-cycles', '9000000')).toMatchObject({
      callbackCycles: 24 * (6 * 32 + 8),
      buffers: { ss: toHex(sharedSecret) },
    });
  });

  it("qualify a sweep's verdict", async () => {
    const [swept] = (await json('sweep', ID, '--op', 'keygen')).images;
    expect(swept.operations[0]).toMatchObject({
      fits: true,
      verdict: expect.stringContaining('(public key and capsule outside RAM)'),
      callbackCycles: 25 * (6 * 32 + 6),
    });
  });

  it('cannot be had on a chip without its registers', async () => {
    const output = scratch.write('no.elf', '');
    for (const args of [
      ['run', ID],
      ['build', ID, '--output', output],
    ]) {
      const { status, error } = await threebears([...args, '--mcu', 'atmega128']);
      expect([status, error]).toEqual([2, expect.stringContaining('has no GPIOR registers')]);
    }
  });
});

describe('ML-KEM, whose private key is not its coins', () => {
  const { publicKey, secretKey } = ml_kem512.keygen(bytes(64, 3));

  it('encapsulates to the public key inside a given private key', async () => {
    const coins = bytes(32, 9);
    const given = ['--sk', toHex(secretKey), '--coins', toHex(coins)];
    const { operations } = await json('run', 'ml-kem-512', '--op', 'encaps', ...given);
    expect(operations[0].outputs.ct).toBe(
      toHex(ml_kem512.encapsulate(publicKey, coins).cipherText),
    );
  });

  it('ends an exchange at a key that fails its check, which is no failure', async () => {
    const report = await json('run', 'ml-kem-512', '--pk', 'ff'.repeat(800));
    expect(report).toMatchObject({
      exit: 0,
      operations: [{ status: 0 }, { op: 'encaps', status: -1, matchesHost: true }],
    });
    expect([report.operations[1].outputs, report.secretsMatch]).toEqual([{}, undefined]);
  });
});

it.each([
  [['run', 'tiny-bbear', '--op', 'mac'], 'no function "bears_mac". It can run --op keygen'],
  [['profile', 'ml-kem-512', '--op', 'mac'], 'ML-KEM-512 has no operation mac'],
  [['leaks', 'ml-kem-512', '--op', 'mac'], 'ML-KEM-512 has no operation mac'],
  [['trace', 'fast-bbear'], 'neither the ME nor the HS kernel'],
  [['run', 'ml-kem-512', '--op', 'keygen', '--sk', '00'], 'Give --coins'],
  [['run', 'ml-kem-512', '--op', 'decaps', '--pk', 'ff'.repeat(800)], 'refuses this public key'],
  [['run', 'hs-bbear', '--public-key', 'eeprom'], 'from its buffer'],
])('refuses case %#', async (args, cause) => {
  expect(await threebears(args)).toMatchObject({
    status: 2,
    error: expect.stringContaining(cause),
  });
});

it("stores --pk in EEPROM for RLizard's decapsulation", async () => {
  const pk = toHex(bytes(4096, 5));
  const args = ['--op', 'decaps', '--pk', pk, '--max-cycles', '1'];
  expect(await json('run', 'rlizard-alg5', ...args)).toMatchObject({
    constantTime: false,
    eeprom: { bytes: 4096 },
    operations: [{ bufferBytes: 32 + 2080 + 385, inputs: { pk } }],
  });
});

it.each([
  ['rlizard-ct', 'decaps', ['sk', 'ct'], true],
  ['rlizard-ct', 'decaps', ['sk', 'pk'], false],
  ['hybrid-shared', 'encaps', ['sk'], true],
  ['hybrid-shared', 'decaps', ['sk', 'ct'], false],
  ['hs-bbear', 'encaps', ['sk'], false],
] as const)("warns if --sk meets the seed's public key: %s %s %j", async (id, op, names, warns) => {
  const given = names.map((name) => `--${name}=${'00'.repeat(image(id).host.scheme.bytes[name])}`);
  const { status, error } = await threebears(['run', id, '--op', op, '--max-cycles=1', ...given]);
  expect([status, error.includes('Give --pk too')]).toEqual([0, warns]);
});
