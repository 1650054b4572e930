import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LAMBDA, N } from '../../web/core/schemes/threebears/model/field';
import { foldsOf } from '../../web/core/schemes/threebears/model/folding';
import { scanPasses } from '../../web/core/schemes/threebears/model/scanning';
import { toyExchange } from '../../web/core/schemes/threebears/model/toy-exchange';
import { lessonsLink } from '../../web/ui/lessons/lessons-link';
import { choicesOf } from '../../web/ui/lessons/prediction';
import { RunStore, type RunPlan } from '../../web/ui/lessons/run-store';
import { parseLink } from '../../web/ui/links/hash';

describe('the toy exchange', () => {
  const toys = Array.from({ length: 300 }, (_, i) => toyExchange(`class ${i}`));
  const mod = (value: number): number => ((value % 89) + 89) % 89;

  it('is the noisy matrix product, both ways round', () => {
    for (const toy of toys) {
      const [[p, q], [r, s]] = toy.matrix;
      const [[a0, a1], [b0, b1]] = [toy.aliceSecret, toy.bobSecret];
      const [A0, A1, B0, B1, C] = [...toy.publicKey, ...toy.reply, toy.bobShare];
      expect([A0, A1, B0, B1, C].map(({ value, noise }) => mod(value - noise))).toEqual(
        [
          p * a0 + q * a1,
          r * a0 + s * a1,
          p * b0 + r * b1,
          q * b0 + s * b1,
          A0.value * b0 + A1.value * b1,
        ].map(mod),
      );
      expect(toy.aliceShare.value).toBe(mod(B0.value * a0 + B1.value * a1));
      expect(toy.gap).toBe(A0.noise * b0 + A1.noise * b1 + C.noise - B0.noise * a0 - B1.noise * a1);
    }
  });

  it('always carries its bit, whichever it is', () => {
    expect(toys.map(({ decoded }) => decoded)).toEqual(toys.map(({ bit }) => bit));
    expect(new Set(toys.map(({ bit }) => bit))).toEqual(new Set([0, 1]));
  });

  it('gives its secret to elimination only without noise', () => {
    for (const { solved, aliceSecret, matrix, publicKey } of toys) {
      const [x, y] = solved.noisy;
      expect(solved.noiseless).toEqual(aliceSecret);
      expect(matrix.map(([p, q]) => mod(p * x + q * y))).toEqual(
        publicKey.map(({ value }) => value),
      );
      expect(Math.min(Math.abs(x), Math.abs(y))).toBeGreaterThan(10);
    }
  });

  it('stays the same for a seed, as printed exercises rely on', () => {
    const { matrix, aliceSecret, bobSecret, masked } = toyExchange('goldilocks');
    expect(JSON.stringify([matrix, aliceSecret, bobSecret, masked])).toMatchInlineSnapshot(
      `"[[[87,36],[28,47]],[1,-1],[2,-2],61]"`,
    );
  });
});

it.each([
  [100n, 9899n],
  [LAMBDA, N],
])('folding keeps the remainder and ends below 2N (%#)', (lambda, modulus) => {
  const check = (value: bigint): void => {
    const folded = foldsOf(lambda, value).at(-1)?.sum ?? value;
    expect([folded % modulus, folded < 2n * modulus]).toEqual([value % modulus, true]);
  };
  fc.assert(fc.property(fc.bigInt(0n, 4n * modulus ** 2n), check), { seed: 1 });
});

it.each([
  ['operand', 8],
  ['product', 15],
  ['rps', 4],
] as const)('%s scanning takes each byte product once, in %i passes', (method, passes) => {
  const order = scanPasses(method, 8);
  const cells = order.flat().map(({ a, b }) => 8 * a + b);
  expect([order.length, cells.sort((x, y) => x - y)]).toEqual([passes, [...Array(64).keys()]]);
});

describe('a link to a lesson', () => {
  const read = (hash: string) =>
    lessonsLink.read(parseLink(hash).values, [{ id: 'limbs', steps: [{ id: 'fold' }] }]);

  it('keeps the lesson, the step and the seed', () => {
    const state = { lesson: 'limbs', step: 'fold', seed: 'too hot & <b>' };
    expect(read(lessonsLink.write(state))).toEqual({ state, problems: [] });
  });

  it('opens the lesson when the step is unknown, and says so', () => {
    const { state, problems } = read('#/lessons?lesson=limbs&step=gone');
    expect([state.lesson, state.step, problems.length]).toEqual(['limbs', undefined, 1]);
  });
});

describe('a prediction', () => {
  it('takes the nearest number, and offers equal ones once', () => {
    expect(choicesOf({ choices: [1000, 10, 10, 100], answer: 90n, label: '# B' })).toEqual({
      labels: ['10 B', '100 B', '1,000 B'],
      right: 1,
    });
  });

  it('refuses an answer that is no choice', () => {
    expect(() => choicesOf({ choices: [1, 2], answer: NaN })).toThrow('not a number');
    expect(() => choicesOf({ choices: { yes: 'Yes' }, answer: 'no' })).toThrow('not among');
  });
});

describe("a lesson's runs", () => {
  function watched(kind: 'plain' | 'worker' | 'endless') {
    const signals: AbortSignal[] = [];
    const run: RunPlan = {
      start({ job, keepWorker }) {
        signals.push(job.signal);
        if (kind === 'worker') keepWorker();
        return kind === 'endless' ? new Promise(() => {}) : kind;
      },
    };
    return { run, alive: () => signals.map(({ aborted }) => !aborted) };
  }
  const newStore = () => new RunStore('seed', [], () => {});

  it('end their workers when done, and are not repeated', async () => {
    const [store, { run, alive }] = [newStore(), watched('plain')];
    await store.resultsOf({ run });
    store.keep([], []);
    expect([await store.resultsOf({ again: run }), alive()]).toEqual([{ again: 'plain' }, [false]]);
  });

  it('keep a worker only while a later step needs it', async () => {
    const [store, { run, alive }] = [newStore(), watched('worker')];
    const moment: RunPlan = { needs: [run], start: ({ resultOf }) => resultOf(run) };
    await store.resultsOf({ moment });
    store.keep([], [moment]);
    expect(alive()).toEqual([true]);
    store.keep([], []);
    await store.resultsOf({ moment });
    expect(alive()).toEqual([false, true]);
  });

  it('stop when their step is left before they finish', () => {
    const [store, { run, alive }] = [newStore(), watched('endless')];
    void store.resultsOf({ run });
    store.keep([], [run]);
    expect(alive()).toEqual([false]);
  });

  it('tell of a kept worker that crashes', async () => {
    const crashes: unknown[] = [];
    const run: RunPlan = {
      start: ({ job, keepWorker }) => {
        keepWorker();
        job.end(new Error('gone'));
      },
    };
    await new RunStore('seed', [], (error) => crashes.push(error)).resultsOf({ run });
    expect(crashes).toEqual([new Error('gone')]);
  });
});
