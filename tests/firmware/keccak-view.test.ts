import { keccakP } from '@noble/hashes/sha3.js';
import { describe, expect, it } from 'vitest';
import { flipBits, toHex } from '../../web/core/base/bytes';
import { countUp, sum } from '../../web/core/base/numbers';
import type { Probe } from '../../web/core/program/probes';
import { findAddress, type Program } from '../../web/core/program/program';
import { recordOperation, type RecordedRun } from '../../web/core/run/history/recording';
import { bytesFromSeed } from '../../web/core/run/kem/seed';
import { finish } from '../../web/core/run/sliced';
import { applyMove, type Cursor } from '../../web/core/run/walk/moves';
import {
  bitOf,
  bytesOf,
  interleavedByte,
  lanesOf,
  roundsFrom,
  stageBefore,
  STEPS,
} from '../../web/core/schemes/keccak/model';
import { traceKeccak } from '../../web/core/schemes/keccak/trace';
import { keccakOnChip } from '../../web/core/schemes/keccak/views/chip';
import { permutationsOf } from '../../web/core/schemes/keccak/views/permutations';
import { chipSession } from '../../web/core/schemes/session';
import { exampleOf, spreadOf } from '../../web/core/schemes/keccak/views/examples';
import { image, IMAGES } from '../support/assets';
import { recordSeeded } from '../support/recordings';

const EVERY_IMAGE = Boolean(process.env.KECCAK_EVERY_IMAGE);
const WITH_KECCAK = IMAGES.filter(({ recorded }) => 'keccak' in recorded);
const STATE = bytesFromSeed('keccak view', 'state', 200);

/** @noble's rounds from `first` to the last. */
function lastRounds(state: Uint8Array, first: number): Uint8Array {
  const copy = Uint8Array.from(state);
  keccakP(new Uint32Array(copy.buffer), 24 - first);
  return copy;
}

/** θ bit by bit, as Algorithm 1 of FIPS 202 has it. */
function theta(state: Uint8Array): Uint8Array {
  const at = (x: number, y: number, z: number): number =>
    (state[8 * ((x % 5) + 5 * y) + ((z % 64) >> 3)] >> (z % 8)) & 1;
  const gains = (bit: number): number =>
    sum(countUp(5).map((y) => at((bit >> 6) + 4, y, bit) + at((bit >> 6) + 1, y, bit + 63))) % 2;
  return flipBits(state, countUp(1600).filter(gains));
}

const MODEL = roundsFrom(lanesOf(STATE));

function permute(id: string, change = (program: Program) => program): RecordedRun {
  const { program, host } = image(id);
  return finish(recordOperation({ program: change(program), host }, 'keccak', { state: STATE }));
}

const withProbes = (change: (probes: readonly Probe[]) => Probe[]) => (program: Program) => ({
  ...program,
  probes: change(program.probes),
});

describe('the model', () => {
  it('starts each round with a state from which @noble reaches its own output', () => {
    const output = lastRounds(STATE, 0);
    MODEL.forEach(({ start }, round) => expect(lastRounds(bytesOf(start), round)).toEqual(output));
    expect(bytesOf(MODEL[23].iota)).toEqual(output);
    expect(bytesOf(MODEL[0].theta)).toEqual(theta(STATE));
  });

  it.each([0, 63, 787, 1599])('works out bit %i by hand to what each step makes of it', (bit) => {
    for (const step of STEPS) {
      const [before, after] = [MODEL[2][stageBefore(step)], MODEL[2][step]];
      const { to, text } = exampleOf(step, before, bit, 2);
      const stated = /(?:= |becomes |stays )([01])\.(?: This AND.*| Without.*)?$/.exec(text)?.[1];
      const moves = step === 'rho' || step === 'pi';
      expect(moves ? bitOf(before, bit) : Number(stated)).toBe(bitOf(after, to));
    }
  });

  it('spreads a flipped bit as @noble does', () => {
    const [plain, flipped] = [STATE, flipBits(STATE, [787])].map((state) => lastRounds(state, 0));
    const difference = plain.map((byte, i) => byte ^ flipped[i]);
    expect(bytesOf(spreadOf(lanesOf(STATE), 787)[23].iota)).toEqual(difference);
  });

  it('interleaves bit 8k + j to bit k of byte j', () => {
    for (const z of countUp(64)) {
      const bytes = countUp(8).map((j) => interleavedByte(1n << BigInt(z), j));
      expect(bytes).toEqual(countUp(8).map((j) => (j === z % 8 ? 1 << (z >> 3) : 0)));
    }
  });
});

describe('a trace', () => {
  const oneOfEach = new Map(WITH_KECCAK.map((each) => [`${each.keccak} ${each.mcu}`, each]));
  const images = EVERY_IMAGE ? WITH_KECCAK : [...oneOfEach.values()];
  const expected = MODEL.map((states) => [states.start, states.theta].map(bytesOf).map(toHex));

  it.each(images)('of $id has the state of each round', ({ id, keccak }) => {
    const { steps } = finish(traceKeccak(image(id), { state: STATE }, 1e6));
    const fused = keccak === 'fast' || keccak === 'faster';
    expect(steps.map(({ values }) => values)).toEqual(
      expected.map(([start, afterTheta], round) => ({
        round: `${round}`,
        stage: fused ? 'theta' : 'start',
        state: fused ? afterTheta : start,
      })),
    );
  });

  it.each([
    [() => [], 'has no "keccak-round" probe'],
    [(probes: readonly Probe[]) => probes.map((p) => ({ ...p, fields: new Map() })), 'its lanes'],
  ])('is refused where the probes do not give the state', (change, message) => {
    const { program, host } = image('hs-bbear');
    const firmware = { program: withProbes(change)(program), host };
    expect(() => finish(traceKeccak(firmware, { state: STATE }, 1e6))).toThrow(message);
  });
});

// The cycles are those that the sources' comments and docs/designs/keccak.md count by hand.
describe.each([
  {
    id: 'hs-bbear',
    sources: 'memory memory model memory memory memory',
    // Each routine's own, and 3 to call it.
    costs: { theta: 1787, rho: 1493, chi: 1834, iota: 78, other: 4 },
  },
  { id: 'keccak-compact-bbear', sources: 'memory memory model memory memory memory', costs: {} },
  {
    id: 'keccak-fast-bbear',
    sources: 'slices memory model slices slices slices',
    costs: { chi: 8 * 65 },
  },
  {
    id: 'ml-kem-768',
    sources: 'model memory model slices slices model',
    costs: { chi: 8 * 55 },
  },
  { id: 'keccak-c-bbear', sources: 'memory model model model model memory', costs: {} },
])('the view of $id', ({ id, sources, costs }) => {
  const run = permute(id);
  const [{ rounds }] = permutationsOf(run);

  it('agrees with the model in every round, and accounts for every cycle of it', () => {
    expect(rounds).toHaveLength(24);
    for (const { index, start, end } of rounds) {
      const data = keccakOnChip(run, end);
      expect([data.round, data.difference]).toEqual([index, undefined]);
      for (const step of STEPS) expect(data.states[step].lanes).toEqual(MODEL[index][step]);
      if (data.costs.length > 0) expect(sum(data.costs.map((c) => c.cycles))).toBe(end - start);
    }
  });

  it('says which states were read, and measures the steps', () => {
    const data = keccakOnChip(run, rounds[2].end);
    const stages = Object.values(data.states);
    expect(stages.map(({ source }) => source).join(' ')).toBe(sources);
    expect(Object.fromEntries(data.costs.map((c) => [c.on, c.cycles]))).toMatchObject(costs);
    expect(data.unknown !== undefined).toBe(id === 'keccak-c-bbear');
  });

  it('has a sentence with numbers at each stop', () => {
    const { walk } = chipSession(run);
    const grain = walk.grains.includes('keccak-step') ? 'keccak-step' : 'round';
    for (const [from, to] of [
      [0, rounds[1].end],
      [rounds[23].start, walk.end],
    ]) {
      for (let at = from; at < to; at = walk.next(at, grain)) {
        for (const cycle of [at, walk.snap(at + 1)]) {
          const { sentence } = keccakOnChip(run, cycle);
          expect(sentence).toMatch(/\d cycles?\b/);
          expect(sentence).not.toMatch(/undefined|NaN|-\d/);
        }
      }
    }
  });
});

it('counts the loads and stores of the plain χ: each of 200 bytes once, at 2 cycles', () => {
  const { costs } = keccakOnChip(permute('hs-bbear'), 0);
  expect(costs.find(({ on }) => on === 'chi')?.memoryCycles).toBe(800);
});

it.each(['keccak-fast-bbear', 'ml-kem-768'])('shows what the registers of %s hold', (id) => {
  const run = permute(id);
  const { stretches } = permutationsOf(run)[0].rounds[3];
  const chi = stretches.filter(({ did }) => did.includes('chi'));
  expect(chi).toHaveLength(8);
  chi.forEach(({ end }, j) => {
    const { slice, inSlice } = keccakOnChip(run, end);
    const registers = run.history.dataAt(end);
    expect([inSlice, slice?.index, slice?.after]).toEqual([true, j, 'chi']);
    expect(new Set(slice?.bytes.map(({ register }) => register)).size).toBe(25);
    slice?.bytes.forEach(({ register = -1, value, complemented }, lane) => {
      const bits = countUp(8).map((k) => bitOf(MODEL[3].chi, 64 * lane + 8 * k + j) << k);
      expect([value, registers[register]]).toEqual([sum(bits) ^ (complemented ? 255 : 0), value]);
    });
  });
});

describe('an edited kernel', () => {
  it('is caught at the first step that goes wrong', () => {
    const run = permute('hs-bbear', (program) => {
      const flash = program.flash.slice();
      // COM r8, in χ, becomes a NOP.
      const chi = findAddress(program, 'keccak_chi') ?? 0;
      flash[flash.indexOf(0x9480, chi / 2)] = 0;
      return { ...program, flash };
    });
    expect(keccakOnChip(run, 1).difference).toBe('lane (0,\u00a00) after χ');
  });

  it('without probes has its input and output read, and the rest labelled as the model’s', () => {
    const run = permute(
      'keccak-fast-bbear',
      withProbes(() => []),
    );
    const data = keccakOnChip(run, run.result.cycles);
    expect(data.shown.map(({ lanes }) => bytesOf(lanes))).toEqual([STATE, lastRounds(STATE, 0)]);
    expect(data).toMatchObject({ costs: [], total: undefined, difference: undefined });
    expect(data.states.chi.source).toBe('model');
    expect(data.unknown).toContain('Only its input and output');
    expect(chipSession(run).walk.grains).not.toContain('round');
  });
});

describe('in a whole operation', () => {
  const ids = EVERY_IMAGE ? WITH_KECCAK.map(({ id }) => id) : ['ml-kem-512'];

  it.each(ids)('%s shows each permutation, though it converts only some lanes', (id) => {
    const run = recordSeeded(id, 'keygen');
    const session = chipSession(run);
    const permutations = permutationsOf(run);
    expect(24 * permutations.length).toBe(run.events.named('keccak-round').length);
    for (const { start, rounds } of permutations) {
      expect(session.sceneAt(start, 'auto').picture.view).toBe('keccak');
      const { difference, roundEnds } = keccakOnChip(run, rounds[0].end);
      expect([difference, roundEnds.length]).toEqual([undefined, 24]);
    }
  });

  it('steps into a permutation and out again, past the grains of the multiplication', () => {
    const run = recordSeeded('ml-kem-512', 'keygen');
    const { walk } = chipSession(run);
    let cursor: Cursor = { position: permutationsOf(run)[0].start, grain: 'phase' };
    const grains = (['into', 'into', 'out', 'out'] as const).map((kind) => {
      cursor = finish(applyMove(walk, cursor, { kind }));
      return cursor.grain;
    });
    expect(grains).toEqual(['round', 'keccak-step', 'round', 'phase']);
  });
});
