import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { formatCsv } from '../../web/core/base/csv';
import { toHex } from '../../web/core/base/bytes';
import { LAMBDA, toAligned } from '../../web/core/schemes/threebears/model/field';
import { image } from '../support/assets';
import { threebears } from '../support/cli';
import { ADDS_ONE_TOO_MANY, damagedHs } from '../support/damaged-hs';
import { scratchFolder } from '../support/scratch';

const scratch = scratchFolder();

interface Step {
  probe: string;
  cycle: number;
  values: Record<string, string>;
}

const trace = (target: string, ...args: string[]) =>
  threebears(['trace', target, '--op', 'mac', ...args]);

async function stepsOf(target: string, ...args: string[]): Promise<Step[]> {
  const { status, out } = await trace(target, '--json', ...args);
  expect(status).toBe(0);
  return JSON.parse(out).steps;
}

const operands = (values: Record<string, bigint>): string[] =>
  Object.entries(values).flatMap(([name, value]) => [`--${name}`, toHex(toAligned(value))]);
const SMALL = operands({ r: 0n, a: 3n + 5n * LAMBDA, b: 2n + 7n * LAMBDA });

describe('trace', () => {
  it("gives HS's 39 true products, children first", async () => {
    const steps = await stepsOf('hs-bbear');
    expect(steps.map(({ values }) => values.level).join('')).toBe('3332333233321'.repeat(3));
    for (const { probe, values } of steps) {
      expect([probe, ...Object.keys(values)]).toEqual(['product', 'level', 'a', 'b', 'z']);
      expect(values.z).toBe(String(BigInt(values.a) * BigInt(values.b)));
      expect(values.z.length).toBeGreaterThan(200);
    }
  });

  it('multiplies the differences, the high halves and the low halves of given operands', async () => {
    const steps = await stepsOf('hs-bbear', ...SMALL);
    const roots = steps.filter(({ values }) => values.level === '1');
    expect(roots.map(({ values }) => `${values.a}·${values.b}`)).toEqual(['2·5', '5·7', '3·2']);
  });

  it("gives ME's 49 columns, with signs", async () => {
    const steps = await stepsOf('me-bbear', ...SMALL);
    expect(steps.map(({ probe, values }) => `${probe} ${values.i}`)).toEqual(
      Array.from({ length: 49 }, (_, i) => `column ${i}`),
    );
    // (3 + 5λ)(2 + 7λ)(λ − 1) = 25 + 41λ when λ² = λ + 1, and Z2 = aL(bL − bH).
    expect(steps[0].values).toEqual({ i: '0', Z0: '25', Z1: '41', Z2: '-15' });
  });

  it.each([
    ['me-bbear', 7203, 49],
    ['hs-bbear', 4188, 13],
  ])('adds the lines and every word product of %s on request', async (id, count, words) => {
    const steps = await stepsOf(id, '--detail', 'words');
    const products = steps.filter(({ probe }) => probe === 'word-product');
    expect(products).toHaveLength(count);
    for (const index of ['j', 'k']) {
      const seen = new Set(products.map(({ values }) => Number(values[index])));
      expect(seen).toEqual(new Set(Array(words).keys()));
    }
    expect(steps.every(({ cycle }, i) => i === 0 || cycle >= steps[i - 1].cycle)).toBe(true);
    const coarse = steps.filter(({ probe }) => !['word-product', 'leaf-column'].includes(probe));
    expect(await stepsOf(id, '--detail', 'lines')).toEqual(coarse);
  });

  it('takes its operands from the seed as run does', async () => {
    const [traced, ran] = await Promise.all(
      ['trace', 'run'].map(async (command) =>
        JSON.parse(
          (await threebears([command, 'hs-bbear', '--op', 'mac', '--seed', 'x', '--json'])).out,
        ),
      ),
    );
    const { inputs, outputs, cycles } = ran.operations[0];
    expect(traced).toMatchObject({ inputs, outputs, cycles, matchesHost: true });
  });

  it('prints a table that fits a terminal', async () => {
    const { out } = await trace('hs-bbear');
    expect(out).toMatch(/^Step +Cycle +level +a +b +z$/m);
    expect(out).toContain("The result matches the host build's.");
    expect(Math.max(...out.split('\n').map((line) => line.length))).toBeLessThanOrEqual(120);
    expect((await trace('hs-bbear', '--detail', 'lines', ...SMALL)).out).toContain('line=7  RL=0');
  });

  it('prints CSV with the same digits as the JSON', async () => {
    const [header, ...rows] = (await trace('me-bbear', '--csv')).out.trimEnd().split('\r\n');
    expect(header).toBe('probe,cycle,i,Z0,Z1,Z2');
    expect(rows.join()).not.toMatch(/,-?\d{16}/);
    expect(rows.map((row) => row.replaceAll("'", ''))).toEqual(
      (await stepsOf('me-bbear')).map((s) => [s.probe, s.cycle, ...Object.values(s.values)].join()),
    );
  });

  it('stops at a cycle limit with status 0', async () => {
    expect(await stepsOf('hs-bbear', '--max-cycles', '30000')).toHaveLength(1);
    expect(await trace('hs-bbear', '--max-cycles', '1')).toMatchObject({ status: 0 });
  });

  it('gives the steps and status 1 for a wrong result or a fault', async () => {
    const wrong = scratch.write('wrong.elf', damagedHs(...ADDS_ONE_TOO_MANY).elf);
    expect(await trace(wrong)).toMatchObject({
      status: 1,
      out: expect.stringContaining('DIFFERS'),
    });
    expect(await trace(wrong, '--csv')).toMatchObject({
      status: 1,
      error: expect.stringContaining('DIFFERS'),
    });
    const faulty = scratch.write('faulty.elf', damagedHs('copy_words', '.word 0xffff').elf);
    const { status, out } = await trace(faulty, '--json');
    expect([status, JSON.parse(out).stop, JSON.parse(out).steps.length]).toEqual([1, 'fault', 1]);
  });

  const unprobed = readFileSync(image('hs-bbear').path, 'latin1').replace(
    '.debug_probes',
    '.debug_other_',
  );
  it.each([
    [
      'has no "column" or "product" probes',
      [scratch.write('bare.elf', Buffer.from(unprobed, 'latin1'))],
    ],
    ['--op keccak can be traced, not "keygen"', ['hs-bbear', '--op', 'keygen']],
    ['--state must be 200 bytes', ['hs-bbear', '--op', 'keccak', '--state', '00']],
    ['--state does not apply to --op mac', ['hs-bbear', '--state', '00'.repeat(200)]],
    ['--detail applies to --op mac', ['hs-bbear', '--op', 'keccak', '--detail', 'lines']],
    ["cannot be used with option '--json'", ['hs-bbear', '--csv', '--json']],
    ['Allowed choices are main, lines, words', ['hs-bbear', '--detail', 'all']],
    ['--a must be 392 bytes', ['hs-bbear', '--a', '00']],
    ['Operand b is out of range', ['hs-bbear', '--b', `${'00'.repeat(391)}02`]],
  ])('refuses with one line: %s', async (cause, args) => {
    const { status, out, error } = await threebears(['trace', ...args]);
    expect({ status, out }).toEqual({ status: 2, out: '' });
    expect(error).toMatch(/^threebears: .+\n$/);
    expect(error).toContain(cause);
  });
});

it.each([
  [-999_999_999_999_999n, '-999999999999999'],
  [-1_000_000_000_000_000n, "'-1000000000000000"],
  [1.5, '1.5'],
  [undefined, ''],
  ['bears_mac', 'bears_mac'],
  ['=1+1', "'=1+1"],
  [' @SUM(A1)', "' @SUM(A1)"],
  ['-x', "'-x"],
  ['1e5', "'1e5"],
  ["'quoted", "''quoted"],
  ['a,"b"\n', '"a,""b""\n"'],
  ['a;=1', '"a;=1"'],
])('CSV writes %s as %s', (cell, text) => {
  expect(formatCsv(['x'], [[cell]])).toBe(`x\r\n${text}\r\n`);
});

describe('a trace of Keccak', () => {
  const ZERO = '00'.repeat(200);
  const rounds = (target: string, ...args: string[]) =>
    threebears(['trace', target, '--op', 'keccak', '--state', ZERO, ...args]);

  it('has 24 rounds, from the given state', async () => {
    const { status, out } = await rounds('hs-bbear', '--json');
    const { steps, matchesHost } = JSON.parse(out) as { steps: Step[]; matchesHost: boolean };
    expect([status, matchesHost, steps.length]).toEqual([0, true, 24]);
    // From zero, the first round leaves only its constant, which is 1.
    expect(steps.slice(0, 2)).toMatchObject([
      { probe: 'round', values: { round: '0', stage: 'start', state: ZERO } },
      { probe: 'round', values: { round: '1', stage: 'start', state: `01${ZERO.slice(2)}` } },
    ]);
  });

  it('is cut short in the table, and stays text in a spreadsheet', async () => {
    expect((await rounds('tiny-bbear')).out).toMatch(/24 steps of Keccak[^]* 0 +theta +0{32}…/);
    expect((await rounds('tiny-bbear', '--csv')).out).toContain(`,0,theta,'${ZERO}`);
  });
});
