/** $EXPLAINED_EXCHANGES raises the number of seeded exchanges in each scheme. */
import { describe, expect, it } from 'vitest';
import { equalBytes } from '../../web/core/base/bytes';
import { countUp } from '../../web/core/base/numbers';
import { deliver, type ExchangeInputs } from '../../web/core/run/kem/exchange';
import type { HostBuild } from '../../web/core/run/kem/host';
import { givesPublicKey, type Message } from '../../web/core/run/kem/scheme';
import { bytesFromSeed, DEFAULT_SEED, exchangeFromSeed } from '../../web/core/run/kem/seed';
import { HOSTS, image } from '../support/assets';
import { explainOnHost, modelOf } from '../support/explanations';

const TRIALS = Number(process.env.EXPLAINED_EXCHANGES ?? 3);

function explain(host: HostBuild, change: Partial<ExchangeInputs> = {}) {
  return explainOnHost(host, { ...exchangeFromSeed(host.scheme, 'story'), ...change });
}

describe.each(HOSTS)('the descriptor of $scheme.name', (host) => {
  const { fields, bytes, cca } = host.scheme;

  it.each(['pk', 'ct'] as const)('has fields that cover its %s', (message) => {
    const ends = fields[message].map((field) => field.start + field.bytes);
    expect([...fields[message].map(({ start }) => start), bytes[message]]).toEqual([0, ...ends]);
  });

  it('tells of a clean exchange, and under CCA lets no flipped capsule pass', async () => {
    expect((await explain(host))?.kind).toBe('clean');
    const flipped = await explain(host, { ct: { flips: [0] } });
    expect(flipped?.kind).toMatch(cca ? /rejected|broken/ : /harmless|corrected|broken/);
  });
});

describe('ML-KEM', () => {
  const host = HOSTS.find(({ scheme }) => scheme.name === 'ml-kem-512')!;
  const other = host.run('keygen', { coins: new Uint8Array(64) });

  it.each<[string, Partial<ExchangeInputs>, string, RegExp]>([
    ['a flipped capsule', { ct: { flips: [5] } }, 'rejected', /decoy/],
    ['a flipped matrix seed', { pk: { flips: [8 * 790] } }, 'rejected', /hash of the key/],
    [
      'a key out of range',
      { pk: { replacement: new Uint8Array(800).fill(255) } },
      'refused',
      /3,329/,
    ],
    ["another's public key", { pk: { replacement: other.pk } }, 'rejected', /not Alice's/],
    ['a pasted pair of keys', { keys: other }, 'clean', /that you gave/],
    ['a private key with a wrong hash', { keys: { sk: new Uint8Array(1632) } }, 'refused', /hash/],
  ])('explains %s', async (_, change, kind, why) => {
    expect(await explain(host, change)).toMatchObject({ kind, why: expect.stringMatching(why) });
  });
});

it.each([
  ['x25519', [255], [0], 'broken', /^The capsule's change is to blame.*Alice multiplied/],
  ['x25519', [0], [255], 'broken', /^The public key's change is to blame.*told Bob/],
  ['rlizard-ct', [8], [16400], 'rejected', /^The capsule's change is to blame.*its hash/],
  ['rlizard-ct', [8], [], 'harmless', /other six bits/],
  ['hybrid-separate', [312], [7400], 'broken', /^The capsule's change is to blame.*still agrees/],
  ['hybrid-separate', [], [0, 4000], 'rejected', /^The BabyBear capsule/],
  ['hybrid-separate', [], [0, 7400], 'rejected', /point was changed too/],
])('explains %s with flips %j and %j', async (id, pk, ct, kind, why) => {
  const { host } = image(id);
  const exchange = exchangeFromSeed(host.scheme, DEFAULT_SEED, {}, { pk, ct });
  expect(await explainOnHost(host, exchange)).toMatchObject({
    kind,
    why: expect.stringMatching(why),
  });
});

describe('X25519', () => {
  const { host } = image('x25519');
  const [zero, one] = [0, 1].map((u) => ({ replacement: new Uint8Array(32).with(0, u) }));

  it.each([
    [{ pk: zero, ct: zero }, /^Both secrets are all zeros/],
    [{ pk: one }, /Bob's secret is all zeros/],
    [{ ct: one }, /^Alice's secret is all zeros/],
  ])('says that anyone knows a secret of zero', async (change, why) => {
    expect(await explain(host, change)).toMatchObject({
      kind: 'exposed',
      why: expect.stringMatching(why),
    });
  });
});

const MODELLED = [
  'hs-bbear',
  'hs-bbear-eph',
  'ml-kem-512',
  'ml-kem-512-stream',
  'rlizard-ct',
  'x25519',
  'hybrid-shared',
];

describe.each(MODELLED)('against the model of %s', (id) => {
  const { host } = image(id);
  const { scheme } = host;
  const model = modelOf(scheme);

  /** Half are where flips can be harmless: in the last bit, or low in the last field. */
  function flipsIn(message: Message, seed: string): number[] {
    const [how, a, b, c] = new Uint16Array(bytesFromSeed(seed, message, 8).buffer);
    const bits = 8 * scheme.bytes[message];
    const { start, bytes, unit } = scheme.fields[message].at(-1)!;
    const low = 8 * start + unit.bits * (a % ((8 * bytes) / unit.bits));
    return [
      [a % bits],
      [bits - 1],
      [...new Set([a % bits, b % bits, c % bits])],
      [low],
      [low + 8].filter((bit) => bit < bits),
      [],
    ][how % 6];
  }

  it.each(countUp(TRIALS))('blames what did the harm in seeded exchange %i', async (trial) => {
    const seed = `${id} ${trial}`;
    const flips = { pk: flipsIn('pk', seed), ct: flipsIn('ct', seed) };
    const exchange = exchangeFromSeed(scheme, seed, {}, flips);
    const keys = model.keygen(exchange.keygenCoins);
    const play = (...kept: Message[]) => {
      const [pk, ct] = (['pk', 'ct'] as const).map((m) =>
        kept.includes(m) ? exchange[m] : undefined,
      );
      const bob = model.encaps(deliver(keys.pk, pk), exchange.encapsCoins);
      const alice = bob && model.decaps(keys, deliver(bob.ct, ct));
      return alice && { rejected: alice.rejected, match: equalBytes(alice.ss, bob.ss) };
    };
    const truth = play('pk', 'ct');
    const { kind, why } = (await explainOnHost(host, exchange))!;
    if (!truth) return expect(kind).toBe('refused');
    const touched = flips.pk.length + flips.ct.length > 0;
    const matched = touched ? /harmless|corrected/ : /clean/;
    expect(kind).toMatch(truth.match ? matched : truth.rejected ? /rejected/ : /broken/);

    const blame = (): string | undefined => {
      if (truth.match || flips.pk.length === 0) return undefined;
      if (flips.ct.length === 0) return 'Bob used a public key';
      const [pk, ct] = [play('pk')?.match, play('ct')?.match];
      if (pk !== ct) return `The ${pk ? 'capsule' : 'public key'}'s change is to blame`;
      return pk ? 'Neither change' : 'Both messages';
    };
    expect(
      /^(Bob used a public key|.*? is to blame|Neither change|Both messages)/.exec(why)?.[0],
    ).toBe(blame());
  });

  it("tells a user's own valid capsule from a damaged one, or says that it cannot", async () => {
    const theirs = exchangeFromSeed(scheme, 'theirs');
    const { pk, sk } = model.keygen(theirs.keygenCoins);
    const { ct } = model.encaps(pk, theirs.encapsCoins)!;
    const pasting = (given: Record<string, Uint8Array>) =>
      explainOnHost(host, exchangeFromSeed(scheme, 'ours', given));
    expect((await pasting({ pk, sk }))?.kind).toBe('clean');
    expect((await pasting({ pk, sk, ct }))?.kind).toBe('foreign');

    const damaged = await pasting({ pk, sk, ct: ct.map((byte, i) => (i % 7 ? byte : ~byte)) });
    if (scheme.capsuleIsPublicKey) expect(damaged?.why).toContain('can tell a valid capsule');
    else expect(damaged?.kind).toBe(scheme.cca ? 'rejected' : 'broken');

    if (!givesPublicKey(scheme))
      expect((await pasting({ sk }))?.why).toMatch(/^The private key that you gave/);
  });
});
