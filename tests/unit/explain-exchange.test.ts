import { describe, expect, it } from 'vitest';
import { explainExchange } from '../../web/core/run/kem/explain-exchange';
import { runExchange, type ExchangeInputs } from '../../web/core/run/kem/exchange';
import type { HostBuild } from '../../web/core/run/kem/host';
import type { OperationResult } from '../../web/core/run/kem/results';
import { exchangeFromSeed } from '../../web/core/run/kem/seed';
import { HOSTS } from '../support/assets';

/** The host build stands in for chips without probes. */
async function explain(host: HostBuild, change: Partial<ExchangeInputs> = {}) {
  const exchange = { ...exchangeFromSeed(host.scheme, 'story'), ...change };
  const results = await runExchange(
    exchange,
    (op, inputs) =>
      ({ op, stop: 'returned', inputs, probed: {}, ...host.call(op, inputs) }) as OperationResult,
  );
  return explainExchange(host.scheme, results);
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
    ["another's public key", { pk: { replacement: other.pk } }, 'broken', /not Alice's/],
    ['a pasted pair of keys', { keys: other }, 'clean', /that you gave/],
    ['a private key with a wrong hash', { keys: { sk: new Uint8Array(1632) } }, 'refused', /hash/],
  ])('explains %s', async (_, change, kind, why) => {
    expect(await explain(host, change)).toMatchObject({ kind, why: expect.stringMatching(why) });
  });
});
