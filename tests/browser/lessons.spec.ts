import type { Page } from '@playwright/test';
import { readdirSync, readFileSync } from 'node:fs';
import { expect, expectAccessible, expectNoSidewaysScroll, test } from './fixtures';

const FOLDER = new URL('../../web/lessons/', import.meta.url);
const FILES = readdirSync(FOLDER)
  .filter((name) => name.endsWith('.mdx'))
  .map((name) => {
    const text = readFileSync(new URL(name, FOLDER), 'utf8');
    const steps = [...text.matchAll(/<Step\s+id="([^"]+)"/g)].map(([, id]) => id);
    return { id: name.replace('.mdx', ''), steps };
  });

const UNRESOLVED = /\bNaN\b|undefined|Infinity|\[object |[{}]|\*\*/;

async function settled(page: Page, step: string) {
  // Polled on every frame: an assertion's own retries slow down to one a second.
  const state = await page.waitForFunction(
    (id) =>
      document.querySelector<HTMLElement>(`.lesson[data-step="${id}"]:not([data-state=running])`)
        ?.dataset.state,
    step,
  );
  return state.jsonValue();
}

/** Gives how many answers are showing. One round trip, since it runs for every step. */
async function expectSound(page: Page) {
  const seen = await page.evaluate(() => ({
    problems: [...document.querySelectorAll('.problem')].map(({ textContent }) => textContent),
    // Quoted C has braces of its own.
    text: [...document.querySelectorAll<HTMLElement>('.lesson pre, .source-line')].reduce(
      (rest, { innerText }) => rest.replace(innerText, ''),
      document.querySelector('main')?.innerText ?? '',
    ),
    overflow: document.documentElement.scrollWidth - innerWidth,
    answers: document.querySelectorAll('.lesson-answer:not(:empty)').length,
  }));
  expect(seen.problems).toEqual([]);
  expect(seen.text).not.toMatch(UNRESOLVED);
  expect(seen.overflow).toBeLessThanOrEqual(0);
  return seen.answers;
}

for (const { id, steps } of FILES) {
  test(`all of ${id}.mdx shows on a phone, with every number in place`, async ({ page }) => {
    await page.setViewportSize({ width: 375, height: 667 });
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await page.goto(`#/lessons?v=1&lesson=${id}`);
    await page.locator(`[data-lesson="${id}"]`).waitFor();
    expect(new Set(steps).size).toBe(steps.length);
    if (steps.length === 0) {
      await expect(page.locator('.lesson-waiting')).toHaveCount(0);
      await expectSound(page);
      return;
    }
    let predictions = 0;
    for (const step of steps) {
      if ((await settled(page, step)) === 'asking') {
        predictions++;
        expect(await expectSound(page)).toBe(0);
        await page.keyboard.press('PageDown');
        await page.waitForFunction(() => !document.querySelector('[data-state=asking]'));
        expect(await expectSound(page)).toBe(1);
      } else await expectSound(page);
      if (step !== steps.at(-1)) await page.keyboard.press('PageDown');
    }
    expect(predictions).toBeGreaterThanOrEqual(2);
  });
}

test('a lesson holds its answer back, follows the seed, and shares and ends its worker', async ({
  page,
}) => {
  let started = 0;
  page.on('worker', () => started++);
  await page.goto('#/lessons');
  await expect(page.locator('.lesson-index li')).toHaveCount(FILES.length);
  await page.getByRole('link', { name: 'A 3120-bit number in bytes' }).click();
  await settled(page, 'digits');

  await page.keyboard.press('ArrowRight');
  expect(await settled(page, 'limbs')).toBe('asking');
  await expect(page.locator('.limbs-view')).toHaveCount(0);
  await page.getByRole('button', { name: 'about 20%' }).click();
  await expect(page.locator('[data-mark=wrong]')).toContainText('about 20%');
  await expect(page.locator('[data-mark=right]')).toContainText('about 50%');
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);

  await page.getByRole('slider').press('ArrowRight');
  await expect(page.getByTestId('inspected')).toContainText('Limb 1');
  await page.getByRole('button', { name: 'Next', exact: true }).click();
  await settled(page, 'fold');
  const product = await page.locator('.lesson-figure p').innerText();
  await page.getByRole('link', { name: /^Step 6/ }).click();
  await settled(page, 'carry');
  expect(started).toBe(1);

  await page.goBack();
  await page.getByLabel('Seed').fill('porridge');
  await page.getByLabel('Seed').press('ArrowLeft');
  await expect(page).toHaveURL(/lesson=limbs&step=fold&seed=porridge$/);
  await expect(page.locator('.lesson-figure p')).not.toHaveText(product);

  await page.getByRole('link', { name: /^Step 1/ }).click();
  await settled(page, 'digits');
  await page.getByRole('link', { name: 'Lesson 2' }).click();
  await expect.poll(() => page.workers().length).toBe(0);
});
