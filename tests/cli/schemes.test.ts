/** What the command line does for images unlike the paper's. */
import { readFileSync } from 'node:fs';
import { ml_kem512 } from '@noble/post-quantum/ml-kem.js';
import { describe, expect, it } from 'vitest';
import { EEPROM_KEY_MARKER } from '../../web/core/program/program';
import { toHex } from '../../web/core/base/bytes';
import { BearsModel } from '../../web/core/schemes/threebears/model/threebears';
import { image } from '../support/assets';
import { threebears } from '../support/cli';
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
  [['trace', 'fast-bbear'], "neither of the paper's MAC kernels"],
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
