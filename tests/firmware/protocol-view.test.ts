import { keccakP } from '@noble/hashes/sha3.js';
import { beforeAll, describe, expect, it } from 'vitest';
import { loadProgram } from '../../web/core/program/load';
import { flipBits } from '../../web/core/base/bytes';
import { recordOperation, type RecordedRun } from '../../web/core/run/history/recording';
import { completeInputs } from '../../web/core/run/kem/seed';
import { syndrome } from '../../web/core/schemes/threebears/model/melas';
import { finish } from '../../web/core/run/sliced';
import { macsOf } from '../../web/core/schemes/threebears/views/macs';
import { marginOf } from '../../web/core/schemes/protocol/margins';
import { BEARS_DECISION } from '../../web/core/schemes/threebears/views/protocol/decision';
import { image } from '../support/assets';
import { patchedElf } from '../support/patch';
import {
  entriesAt,
  expectSoundThroughout,
  marginsOf,
  protocolOnChip,
  record,
  sceneAt,
  spansOf,
  stepsOf,
} from '../support/protocol-view';

function decapsWithErrors(id: string, nibbles: readonly number[]): RecordedRun {
  const { host } = image(id);
  const { sk, ct } = completeInputs(host, 'decaps', 'errors');
  const topBits = nibbles.map((nibble) => 8 * (ct.length - 137) + 4 * nibble + 3);
  return finish(recordOperation(image(id), 'decaps', { sk, ct: flipBits(ct, topBits) }));
}

describe('key generation', () => {
  let [me, hs] = [] as RecordedRun[];
  beforeAll(() => {
    [me, hs] = [record('me-bbear', 'keygen'), record('hs-bbear', 'keygen')];
  }, 60_000);

  it('starts with the plan and an empty equation', () => {
    const { plan, sentence } = protocolOnChip(me, 0);
    expect(plan.map(({ title }) => title)).toEqual(['Matrix seed', 'Public key', 'Wipe']);
    expect(sentence).toContain('4 MACs and 31 Keccak permutations');
    expect(Object.values(entriesAt(me, 0)).map(({ state }) => state)).toEqual(
      Array(10).fill('waiting'),
    );
  });

  it('shows that ME samples the secret again, and that HS keeps it', () => {
    const inLastMac = (run: RecordedRun) => entriesAt(run, macsOf(run)[3].startCycle + 1000);
    expect(inLastMac(me)).toMatchObject({
      'a₀': { state: 'dropped', timesSampled: 2 },
      'a₁': { state: 'in-ram', timesSampled: 2, operand: 'b' },
      'M₁₁': { operand: 'a', agrees: true },
      'A₀': { state: 'in-key', agrees: true },
      'A₁': { state: 'writing', operand: 'r' },
      'e₁': { state: 'added-in' },
    });
    expect(inLastMac(hs)).toMatchObject({
      'a₀': { state: 'in-ram', timesSampled: 1 },
      'a₁': { state: 'in-ram', timesSampled: 1 },
    });
  });

  it("shows the sponge's bytes before and after a permutation, and then its output", () => {
    const [{ startCycle, endCycle }] = spansOf(me, 'keccak_f1600');
    const spongeAt = (cycle: number) => sceneAt(me, cycle, 'hash').sponge;
    expect(spongeAt(startCycle - 1)).toMatchObject({ mode: 'padding', position: 16 + 40 });
    expect(spongeAt(endCycle - 100)).toMatchObject({ mode: 'permuting', round: 23 });
    const { state } = spongeAt(startCycle);
    keccakP(new Uint32Array(state.buffer));
    expect(spongeAt(endCycle)).toMatchObject({ mode: 'squeezing', position: 0, state });

    const { output, sponge } = sceneAt(me, spansOf(me, 'bears_hash')[0].endCycle, 'hash');
    expect(sponge.position).toBe(24);
    expect(output.bytes).toEqual(me.result.hostOutputs.pk.slice(0, 24));
  });

  it('is sound at the edges and the middle of every step', () => expectSoundThroughout(hs));
});

describe('decapsulation', () => {
  it('reads the word as the chip does, and finds two sure errors', () => {
    const run = decapsWithErrors('hs-bbear-eph', [40, 120]);
    const word = run.result.probed['word-received']?.word ?? 0n;
    const { margins, bits = [] } = marginsOf(run);
    expect(BigInt(`0b${bits.toReversed().join('')}`)).toBe(word);
    expect(margins.map(({ bit }) => bit)).toEqual([...bits]);

    const { endCycle } = spansOf(run, 'melas_correct')[0];
    const code = sceneAt(run, endCycle, 'code');
    expect(code).toMatchObject({ syndrome: { value: syndrome(word, 280) }, agrees: true });
    // They stay as they were read, though the chip has mended them in SRAM.
    expect(code.bits).toEqual(bits);
    expect(new Set(code.walks.map(({ found }) => found))).toEqual(new Set([40, 120]));
    expect(protocolOnChip(run, endCycle).sentence).toContain('flipped bits 40 and 120');
    expectSoundThroughout(run);
  });

  it.each([
    { nibbles: [260], says: 'flipped nothing. It leaves check bit 260 alone' },
    { nibbles: [1, 2, 3], says: 'More than two bits are wrong' },
  ])('explains errors in nibbles $nibbles', ({ nibbles, says }) => {
    const run = decapsWithErrors('hs-bbear-eph', nibbles);
    const { endCycle } = spansOf(run, 'melas_correct')[0];
    expect(protocolOnChip(run, endCycle).sentence).toContain(says);
  });

  it('rejects a corrected capsule under CCA, but not before the chip does', () => {
    const run = decapsWithErrors('hs-bbear', [40, 120]);
    const [verdictCycle] = run.events.named('verdict').cycles;
    expect(protocolOnChip(run, verdictCycle - 1).verdict).toBeUndefined();
    expect(protocolOnChip(run, verdictCycle)).toMatchObject({
      verdict: { rejected: true, differences: ['2 nibbles'], agrees: true },
      scene: { differing: [40, 120] },
    });
    expect(entriesAt(run, run.result.cycles)['B′₁'].sameAsReceived).toBe(true);
    expectSoundThroughout(run);
  }, 60_000);

  it('shows that the model disagrees with a broken kernel', () => {
    const { host, id } = image('hs-bbear-eph');
    const program = loadProgram(patchedElf(image(id), 'bears_mac', 'ret'), id);
    const inputs = completeInputs(host, 'decaps', 'broken');
    const run = finish(recordOperation({ program, host }, 'decaps', inputs));
    const entries = entriesAt(run, run.result.cycles);
    expect([entries.C.agrees, entries['a₀'].agrees]).toEqual([false, true]);
    const { sentence } = protocolOnChip(run, run.result.cycles);
    expect(sentence).toContain('the model disagrees');
  });
});

describe('the other designs', () => {
  it("finds Fast's sure errors in its tables, and says which bits the flips inverted", () => {
    const run = record('fast-bbear-eph', 'decaps', { ct: [6403, 6723] });
    expect(marginsOf(run).inverted).toEqual([40, 120]);
    const code = sceneAt(run, spansOf(run, 'melas_correct')[0].endCycle, 'code');
    expect(code.syndrome.value).toBe(syndrome(run.result.probed['word-received']!.word, 280));
    expect(new Set(code.walks.map(({ found }) => found))).toEqual(new Set([40, 120]));
  });

  it('follows a flip in ML-KEM to its bit, and then to the rejection', () => {
    // The top bit of coefficient 7 of v.
    const run = record('ml-kem-512', 'decaps', { ct: [8 * 640 + 4 * 7 + 3] });
    expect(entriesAt(run, 0)).toMatchObject({ v: { changed: true }, 'u₀': { changed: false } });
    const { inverted, margins, bits, decision } = marginsOf(run);
    expect(inverted).toEqual([7]);
    expect(margins.map(({ bit }) => bit)).toEqual([...bits!]);
    // FIPS 203's Compress with d = 1.
    for (let w = 0; w < 3329; w++)
      expect(marginOf(decision, w).bit).toBe(Math.round((2 * w) / 3329) % 2);

    const product = stepsOf(run).find(({ name }) => name === 'u′₀')!;
    expect(entriesAt(run, product.end)).toMatchObject({
      'A₀₀': { modelled: true, agrees: undefined },
      'y₀': { modelled: false, agrees: true, state: 'in-ram', tag: 'NTT' },
      'u′₀': { modelled: false, agrees: true },
    });
    expect(protocolOnChip(run, run.result.cycles).verdict).toEqual({
      rejected: true,
      differences: ['u₀', 'u₁', 'v'],
      agrees: true,
    });
  });
});

it("gives as a bit's distance the least change of digit that inverts it", () => {
  const bitOf = (nibble: number, digit: number) =>
    ((2 * nibble - ((digit & 1023) >> 5) + 8) & 31) >> 4;
  for (let nibble = 0; nibble < 16; nibble++) {
    for (let digit = 0; digit < 1024; digit += 7) {
      const bit = bitOf(nibble, digit);
      let change = 1;
      while (bitOf(nibble, digit + change) === bit && bitOf(nibble, digit - change) === bit)
        change++;
      const { distance, bit: read } = marginOf(BEARS_DECISION, 64 * nibble - digit);
      expect([distance, read]).toEqual([change, bit]);
    }
  }
});
