import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { loadProgram } from '../../web/core/program/load';
import { seededContents } from '../../web/core/run/arguments';
import { Run } from '../../web/core/run/run';
import { finish } from '../../web/core/run/sliced';
import {
  bytesFound,
  secretFromText,
  stopwatchOn,
  timingAttack,
} from '../../web/core/teaching/timing-attack';
import { PUBLIC } from '../support/assets';

const TRIALS = Number(process.env.ATTACK_TRIALS ?? 3);
const BYTES = 16;
const elf = readFileSync(join(PUBLIC, 'firmware/leaky-compare.elf'));
const program = loadProgram(elf, 'leaky-compare', 'atmega1284');

const attackOn = (name: string, secret: Uint8Array) =>
  finish(timingAttack(stopwatchOn(program, name, secret), BYTES));

/** Zeros are what the attacker fills her guesses with, so she gets them right early, by luck. */
const SECRETS = [
  ...Array.from({ length: TRIALS }, (_, i) => seededContents(`class ${i}`, 0, BYTES)),
  new Uint8Array(BYTES),
  secretFromText('pörridge', BYTES),
  new Uint8Array(BYTES).fill(0xff).with(BYTES - 1, 0),
];

describe('the timing attack', () => {
  it('finds every byte of the leaky comparison’s secret, in 256 tries each', () => {
    for (const secret of SECRETS) {
      const attack = attackOn('leaky_compare', secret);
      expect([bytesFound(attack), attack.tries]).toEqual([secret, BYTES * 256]);
    }
  }, 600_000);

  it('finds nothing in the mended one, and gives up', () => {
    for (const secret of SECRETS) {
      const { rounds, tries } = attackOn('constant_time_compare', secret);
      const [{ cycles, found }] = rounds;
      expect([new Set(cycles).size, found, tries]).toEqual([1, undefined, 256]);
    }
  }, 600_000);

  it('is given the cycles that a fresh chip takes', () => {
    const [secret] = SECRETS;
    const time = stopwatchOn(program, 'leaky_compare', secret);
    for (const right of [BYTES, 0, 7, BYTES - 1]) {
      const guess = secret.map((byte, i) => (i < right ? byte : ~byte));
      const args = [secret, guess].map((bytes) => ({ kind: 'public' as const, bytes }));
      const fresh = new Run(program, { name: 'leaky_compare', args });
      expect(time(guess)).toBe(finish(fresh.until(1000)).cycles);
    }
  });

  it.each([
    ['quicker', -3, [5, 9]],
    ['just as quick', 0, [5]],
  ])('claims only what the times show, when accepting is %s', (_, extra, found) => {
    const time = ([x, y]: Uint8Array): number => (x !== 5 ? 10 : y !== 9 ? 20 : 20 + extra);
    expect([...bytesFound(finish(timingAttack(time, 2)))]).toEqual(found);
  });

  it('measures a typed secret in bytes, and refuses one that does not fit', () => {
    expect([...secretFromText('é!', 4)]).toEqual([0xc3, 0xa9, 0x21, 0]);
    expect(() => secretFromText('éé!', 4)).toThrow('That is 5 bytes');
  });
});
