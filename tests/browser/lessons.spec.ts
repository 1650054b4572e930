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
  const lesson = page.locator(`.lesson[data-step="${step}"]:not([data-state=running])`);
  // Polled on every frame: an assertion's own retries slow down to one a second.
  await page.waitForFunction(
    (id) => document.querySelector(`.lesson[data-step="${id}"]:not([data-state=running])`),
    step,
  );
  return lesson.getAttribute('data-state');
}

async function expectSound(page: Page) {
  expect(await page.locator('.problem').allInnerTexts()).toEqual([]);
  // Quoted C has braces of its own.
  const quoted = await page.locator('.lesson-code, .source-line').allInnerTexts();
  const text = await page.locator('main').innerText();
  expect(quoted.reduce((rest, code) => rest.replace(code, ''), text)).not.toMatch(UNRESOLVED);
  await expectNoSidewaysScroll(page);
}

for (const { id, steps } of FILES) {
  test(`all of ${id}.mdx shows, with every number in place`, async ({ page }) => {
    await page.goto(`#/lessons?v=1&lesson=${id}`);
    await page.locator(`[data-lesson="${id}"]`).waitFor();
    expect(new Set(steps).size).toBe(steps.length);
    if (steps.length === 0) {
      await expect(page.locator('.lesson-waiting')).toHaveCount(0);
      return expectSound(page);
    }
    let predictions = 0;
    for (const step of steps) {
      if ((await settled(page, step)) === 'asking') {
        predictions++;
        await expectSound(page);
        await expect(page.locator('.lesson-answer')).toBeEmpty();
        await page.keyboard.press('PageDown');
        await expect(page.locator('.lesson-predict [data-mark=right]')).toHaveCount(1);
      }
      await expectSound(page);
      await page.setViewportSize({ width: 375, height: 667 });
      await expectNoSidewaysScroll(page);
      await page.setViewportSize({ width: 1280, height: 720 });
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
