import { afterEach, expect, it, vi } from 'vitest';

const KEY = 'threebears-explorer.predictions';
const FORMAT_1 =
  '{"version":1,"answers":[{"lesson":"limbs","step":"fold","seed":"goldilocks","choice":"101"}]}';
const FOLD = { lesson: 'limbs', step: 'fold', seed: 'goldilocks', choice: '101' };
const OTHER = { ...FOLD, seed: '7b' };

/** The module, as a page that loads with this in storage has it. */
async function visit(stored: string, full = false) {
  const storage = new Map([[KEY, stored]]);
  vi.stubGlobal('localStorage', {
    getItem: (key: string) => storage.get(key) ?? null,
    setItem(key: string, value: string) {
      if (full) throw new Error('full');
      storage.set(key, value);
    },
  });
  vi.resetModules();
  return { storage, ...(await import('../../web/ui/lessons/guesses')) };
}

afterEach(() => vi.unstubAllGlobals());

it('reads and writes format 1', async () => {
  const { ANSWERS, remember, storage } = await visit(FORMAT_1);
  expect(ANSWERS.get()).toEqual([FOLD]);
  remember({ ...FOLD, choice: '99' });
  remember(FOLD);
  expect(storage.get(KEY)).toBe(FORMAT_1);
});

it('keeps what another tab has added, and drops only the oldest of too many', async () => {
  const { ANSWERS, remember, storage } = await visit('{}');
  storage.set(KEY, FORMAT_1);
  remember(OTHER);
  expect(ANSWERS.get()).toEqual([FOLD, OTHER]);
  for (let i = 0; i < 499; i++) remember({ ...FOLD, seed: String(i) });
  expect([ANSWERS.get().length, ANSWERS.get()[0]]).toEqual([500, OTHER]);
});

it.each(['', 'null', '[', '{"answers":[null,7,{"lesson":1}]}'])(
  'starts afresh from %j',
  async (text) => {
    const { remember, storage } = await visit(text);
    remember(FOLD);
    expect(storage.get(KEY)).toBe(FORMAT_1);
  },
);

it.each([
  ['holds a later format', '{"version":2}', false],
  ['is full', '{}', true],
])('lasts for the visit if storage %s', async (_, stored, full) => {
  const { ANSWERS, remember, storage } = await visit(stored, full);
  [FOLD, OTHER].forEach(remember);
  expect([ANSWERS.get(), storage.get(KEY)]).toEqual([[FOLD, OTHER], stored]);
});
