import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { flipBits, fromLittleEndian, toHex, toLittleEndian } from '../../web/core/base/bytes';
import { exchangeFromSeed } from '../../web/core/run/kem/seed';
import { image, runOnChip } from '../support/assets';
import { setArgument, startCall } from '../support/calls';
import { DIFFIE_HELLMAN, HYBRID } from '../support/curve-kems';
import { explainOnHost } from '../support/explanations';
import { longNumbers, ones } from '../support/long-numbers';
import { EDGE_CASES, LOW_ORDER_CASES, P, RFC_CASES, seededCase } from '../support/x25519-cases';

const firmware = image('x25519');
const [shared, separate] = [image('hybrid-shared'), image('hybrid-separate')];

describe('the field on the chip', () => {
  const operand = fc.oneof(
    fc.constantFrom(0n, 1n, P - 1n, P, 2n ** 255n - 1n, 2n ** 255n, 2n * P, ones(31), ones(32)),
    longNumbers(32, [1, 2, 4, 16]),
    // The top bytes choose how many times p is taken away, and the rest carry or borrow the most.
    fc
      .tuple(
        fc.constantFrom(0n, 1n, 2n, 127n, 128n, 129n, 130n, 255n),
        fc.constantFrom(0n, ones(31)),
      )
      .map(([top, rest]) => (top << 248n) | rest),
  );

  it.each<[string, number, (a: bigint, b: bigint) => bigint]>([
    ['field_add', 0, (a, b) => a + b],
    ['field_subtract', 0, (a, b) => a - b],
    ['field_multiply', 0, (a, b) => a * b],
    ['field_square', 0, (a) => a * a],
    ['field_add_multiple', 38, (a, b) => a + 38n * b],
    ['field_add_multiple', 254, (a, b) => a + 254n * b],
  ])('%s (factor %i) has the right residue and bound', (symbol, factor, expected) => {
    const check = (a: bigint, b: bigint, outIndex: number): void => {
      const contents = [ones(32), a, b].map((value) => toLittleEndian(value, 32));
      const call = startCall(firmware.program, symbol, contents);
      setArgument(call.machine, 0, call.buffers[outIndex].address);
      setArgument(call.machine, 3, factor);
      call.machine.run(10_000);
      const out = fromLittleEndian(call.read(outIndex));
      expect((out - expected(a, b)) % P).toBe(0n);
      expect(out).toBeLessThan(2n ** 255n + 2n ** 250n);
    };
    fc.assert(fc.property(operand, operand, fc.nat(2), check), { seed: 1, numRuns: 100 });
  });
});

describe('x25519', () => {
  it("gives RFC 7748's and @noble's answers on the host", () => {
    const seeded = Array.from({ length: 20 }, (_, n) => seededCase(`host-${n}`));
    const cases = [...RFC_CASES, ...EDGE_CASES, ...LOW_ORDER_CASES, ...seeded];
    for (const { what, scalar, point, out } of cases) {
      expect(toHex(firmware.host.run('x25519', { scalar, point }).out), what).toBe(toHex(out));
    }
  });

  it("gives an answer of RFC 7748 on the chip, in fewer cycles than the paper's Table 3", () => {
    const { scalar, point, out } = RFC_CASES[1];
    const { outputs, cycles } = runOnChip(firmware, 'x25519', { scalar, point });
    expect(toHex(outputs.out)).toBe(toHex(out));
    expect(cycles).toBeLessThan(13_900_397);
  });
});

describe.each([
  ['x25519', firmware.host, DIFFIE_HELLMAN, ['broken', 'harmless']],
  ['babybear-x25519', shared.host, HYBRID, ['rejected', 'broken']],
])('%s on the host', (_, host, reference, suggestedKinds) => {
  const { scheme } = host;

  it('agrees with a second composition, also after a flip in each field of the capsule', () => {
    for (const [n, { start, bytes }] of scheme.fields.ct.entries()) {
      const { keygenCoins, encapsCoins: coins } = exchangeFromSeed(scheme, `composed-${n}`);
      const { pk, sk } = reference.keygen(keygenCoins);
      const { ct, ss } = reference.encaps(pk, coins);
      expect(host.run('keygen', { coins: keygenCoins })).toEqual({ pk, sk });
      expect(host.run('encaps', { pk, coins })).toEqual({ ct, ss });
      expect(host.run('decaps', { sk, ct })).toEqual({ ss });
      const tampered = flipBits(ct, [8 * (start + bytes) - 2]);
      const opened = host.run('decaps', { sk, ct: tampered });
      expect(opened).toEqual(reference.decaps(sk, tampered));
      expect(opened.ss).not.toEqual(ss);
    }
  });

  it('does what the story says of each suggested flip', async () => {
    const kinds = [];
    for (const { bits } of scheme.story.suggested?.flips ?? []) {
      const exchange = { ...exchangeFromSeed(scheme, 'story'), ct: { flips: bits } };
      kinds.push((await explainOnHost(host, exchange))?.kind);
    }
    expect(kinds).toEqual(suggestedKinds);
  });
});

describe('sharing the multiplier', () => {
  const multipliers = ({ program }: typeof shared): string[] =>
    program.functions.map(({ name }) => name).filter((name) => /^(multiply|square)_\d/.test(name));

  it('leaves one leaf in place of three', () => {
    const leaves = (names: string[]): string[] => names.filter((name) => /_(16|20)$/.test(name));
    expect(leaves(multipliers(shared))).toEqual(['multiply_16']);
    expect(leaves(multipliers(separate))).toHaveLength(3);
  });

  it('saves flash', () => {
    expect(shared.program.flashBytes).toBeLessThan(separate.program.flashBytes);
  });
});
