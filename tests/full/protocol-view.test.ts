/** $PROTOCOL_IMAGES=all follows every operation of every image, and seeded flips in each. */
import { describe, expect, it } from 'vitest';
import { loadProgram } from '../../web/core/program/load';
import { recordOperation } from '../../web/core/run/history/recording';
import { KEM_OPERATIONS, type KemOperation } from '../../web/core/run/kem/operations';
import { bytesFromSeed, completeInputs } from '../../web/core/run/kem/seed';
import { finish } from '../../web/core/run/sliced';
import { sureErrorBits } from '../../web/core/schemes/threebears/outcome';
import { VIEW_ENTRIES } from '../../web/core/schemes/view-entries';
import { image, IMAGES } from '../support/assets';
import { built, like } from '../support/designs';
import { patchedElf } from '../support/patch';
import {
  entriesAt,
  expectSoundThroughout,
  protocolOnChip,
  record,
  stepsOf,
} from '../support/protocol-view';

/** Each body of code, and each way in which a parameter set changes its steps. */
const USUAL: Record<string, readonly KemOperation[]> = {
  'me-bbear': ['encaps', 'decaps'],
  'hs-bbear-eph': ['encaps'],
  'fast-bbear': KEM_OPERATIONS,
  'fast-mbear': ['keygen'],
  'tiny-bbear': KEM_OPERATIONS,
  'ml-kem-512': ['keygen', 'encaps'],
  'ml-kem-1024': ['decaps'],
  'ml-kem-512-stream': KEM_OPERATIONS,
};

const FOLLOWED = IMAGES.filter((entry) => VIEW_ENTRIES.protocol.fits(entry));
const RUNS = FOLLOWED.flatMap(({ id }) =>
  (process.env.PROTOCOL_IMAGES === 'all' ? KEM_OPERATIONS : (USUAL[id] ?? [])).map(
    (op) => [id, op] as const,
  ),
);

it('is offered for all but RLizard, X25519 and the hybrids', () => {
  const others = IMAGES.filter((entry) => !FOLLOWED.includes(entry)).map(({ id }) => id);
  expect(others.join()).toMatch(/^((rlizard|x25519|hybrid)[\w-]*,?)+$/);
});

it.each(RUNS)('follows %s through %s', (id, op) => {
  // A flip in the vector and one in the last field, so that both parts are made otherwise.
  const [a, b] = bytesFromSeed(id, 'flips', 2);
  const ct = [a * 17, 8 * image(id).host.scheme.bytes.ct - 1 - b];
  expectSoundThroughout(record(id, op, op === 'decaps' ? { ct } : undefined));
});

it("follows the paper's code in a design of another dimension", async () => {
  const { host } = image('fast-mbear');
  const { elf } = await built(
    like('tuned-mac-bbear', { scheme: host.scheme.name, keccak: 'fast' }),
  );
  const firmware = { program: loadProgram(elf, 'design'), host };
  expectSoundThroughout(
    finish(recordOperation(firmware, 'decaps', completeInputs(host, 'decaps', 'a'))),
  );
});

it('follows a word with more errors than the code mends', () => {
  const ct = sureErrorBits(image('hs-bbear-eph').host.scheme, 3);
  expectSoundThroughout(record('hs-bbear-eph', 'decaps', { ct }));
});

it.each(['ml-kem-512', 'ml-kem-512-stream'])('shows %s refusing a key', (id) => {
  const inputs = completeInputs(image(id).host, 'encaps', 'refused');
  inputs.pk.fill(0xff, 390, 392);
  const run = finish(recordOperation(image(id), 'encaps', inputs));
  expectSoundThroughout(run);
  expect(protocolOnChip(run, run.result.cycles).sentence).toContain('refused its input');
});

it.each([
  ['fast-bbear-eph', 'add_noise_product', 'C'],
  ['tiny-bbear-eph', 'tiny_row', 'C'],
  ['ml-kem-512', 'mlkem_inverse_ntt', 'w'],
])('shows where %s parts from the model when %s does nothing', (id, symbol, name) => {
  const { host, program: sound } = image(id);
  const program = loadProgram(patchedElf(image(id), symbol, 'ret'), id, sound.chip.name);
  const run = finish(
    recordOperation({ program, host }, 'decaps', completeInputs(host, 'decaps', 'a')),
  );
  const wrong = stepsOf(run).find(({ agrees }) => !agrees)!;
  expect([wrong.name, entriesAt(run, wrong.end)[name].agrees]).toEqual([name, false]);
});

describe('the Protocol view without error correction', () => {
  it.each(['encaps', 'decaps'] as const)('follows %s, and tells of no code', (op) => {
    const run = record('hs-bbear-no-fec', op);
    expectSoundThroughout(run);
    const told = stepsOf(run).map(({ end }) => {
      const { sentence, plan } = protocolOnChip(run, end);
      return JSON.stringify([sentence, plan]);
    });
    expect(told.join()).toContain('the 256 nibbles');
    expect(told.join()).not.toMatch(/Melas|check bits|274 (bits|nibbles)|of 274\b/);
  });
});
