import type { Page } from '@playwright/test';
import { LESSON_FILES } from '../support/lesson-files';
import { expect, expectAccessible, expectNoSidewaysScroll, test } from './fixtures';

const PHONE = { width: 375, height: 667 };
const LAPTOP = { width: 1366, height: 625 };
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

/** What a box cuts off. On a laptop, also whatever is not on the first screen. */
async function hiddenAt(page: Page, size: typeof PHONE): Promise<string[]> {
  await page.setViewportSize(size);
  return page.evaluate(async (oneScreen) => {
    // Charts are redrawn for their new size.
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    const meantToScroll = '.cm-editor, .tm-listing, .k-listing, .ellipsis, .visually-hidden';
    const cut = [...document.querySelectorAll('.lesson *')].filter(
      (box) =>
        (box.scrollWidth > box.clientWidth + 4 || box.scrollHeight > box.clientHeight + 4) &&
        box instanceof HTMLElement &&
        getComputedStyle(box).overflow !== 'visible' &&
        !box.closest(meantToScroll),
    );
    const parts = '.lesson-words > *, .lesson-nav, .lesson-view';
    const low = [...document.querySelectorAll(parts)].filter(
      (part) => oneScreen && part.getBoundingClientRect().bottom + scrollY > innerHeight,
    );
    const step = document.querySelector<HTMLElement>('.lesson')?.dataset.step;
    const wide = document.documentElement.scrollWidth > innerWidth ? [{ className: 'page' }] : [];
    return [...cut, ...low, ...wide].map(
      ({ className }) => `${step} at ${innerWidth}: ${className}`,
    );
  }, size === LAPTOP);
}

for (const { id, steps: sources } of LESSON_FILES) {
  const steps = sources.map((step) => step.id);
  test(`all of ${id}.mdx shows on a phone and a laptop, with every number in place`, async ({
    page,
  }) => {
    await page.setViewportSize(PHONE);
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
    const hidden: string[] = [];
    for (const step of steps) {
      if ((await settled(page, step)) === 'asking') {
        predictions++;
        expect(await expectSound(page)).toBe(0);
        await page.keyboard.press('PageDown');
        await page.waitForFunction(() => !document.querySelector('[data-state=asking]'));
        expect(await expectSound(page)).toBe(1);
      } else await expectSound(page);
      // Each step begins at the size that the last one ended on.
      const sizes = page.viewportSize()?.width === PHONE.width ? [PHONE, LAPTOP] : [LAPTOP, PHONE];
      for (const size of sizes) hidden.push(...(await hiddenAt(page, size)));
      if (step !== steps.at(-1)) await page.keyboard.press('PageDown');
    }
    expect(hidden).toEqual([]);
    expect(predictions).toBeGreaterThanOrEqual(2);
  });
}

test('a lesson holds its answer back, follows the seed, and shares and ends its worker', async ({
  page,
}) => {
  let started = 0;
  page.on('worker', () => started++);
  await page.goto('#/lessons');
  await expect(page.locator('.lesson-index li')).toHaveCount(LESSON_FILES.length);
  await page.getByRole('link', { name: 'A 3120-bit number in bytes' }).click();
  await settled(page, 'digits');

  await page.keyboard.press('ArrowRight');
  await settled(page, 'mac');
  await page.getByRole('link', { name: /Cut it into limbs/ }).click();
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
  await page.getByRole('link', { name: /Almost reduced/ }).click();
  await settled(page, 'carry');
  expect(started).toBe(1);

  await page.goBack();
  await page.getByLabel('Seed').fill('porridge');
  await page.getByLabel('Seed').press('ArrowLeft');
  await expect(page).toHaveURL(/lesson=limbs&step=fold&seed=porridge$/);
  await expect(page.locator('.lesson-figure p')).not.toHaveText(product);

  await page.getByRole('link', { name: /^Step 1:/ }).click();
  await settled(page, 'digits');
  await page.getByRole('link', { name: 'Lesson 2' }).click();
  await expect.poll(() => page.workers().length).toBe(0);
});

test('an answer outlasts a reload, for its seed, until it is forgotten', async ({ page }) => {
  await page.goto('#/lessons?v=1&lesson=limbs&step=fold');
  await page.getByRole('button', { name: '99' }).click();
  await page.reload();
  await expect(page.locator('[data-mark=wrong]')).toContainText('99');
  await page.getByRole('button', { name: 'Ask again' }).click();
  await page.getByRole('button', { name: '101' }).click();
  await page.getByRole('button', { name: 'Random' }).click();
  await expect(page.locator('.lesson')).toHaveAttribute('data-state', 'asking');
  await page.getByRole('link', { name: 'Lesson 2' }).click();
  await page.getByRole('button', { name: 'Forget my answers' }).click();
  await page.goto('#/lessons?v=1&lesson=limbs&step=fold');
  expect(await settled(page, 'fold')).toBe('asking');
});

test('Next waits for the attack, which also finds a typed secret', async ({ page, context }) => {
  let release = (): void => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  await context.route('**/leaky-compare.elf*', (route) => held.then(() => route.continue()));
  await page.goto('#/lessons?v=1&lesson=tampering&step=attack');
  await page.locator('.lesson[data-state=running]').waitFor();
  await page.keyboard.press('PageDown');
  await page.getByRole('button', { name: 'Next' }).click({ force: true });
  release();
  expect(await settled(page, 'attack')).toBe('shown');

  const attack = page.locator('.lesson-attack');
  await expect(attack).toContainText('Eve found 16 bytes of 16 in 4,096 tries');
  await page.getByLabel('Your own secret').fill('seventeen letters');
  await expect(attack).toContainText('That is 17 bytes');
  await page.getByLabel('Your own secret').fill('<b>pörridge');
  await expect(attack).toContainText('Eve reads <b>pörridge');
  await expectAccessible(page);

  await page.getByRole('link', { name: /Attack it again/ }).click();
  await page.getByRole('button', { name: 'Just show me' }).click();
  await expect(attack).toContainText('Eve found 0 bytes of 16 in 256 tries');
});

test('a chart that is scaled to fit its lesson still follows the pointer', async ({ page }) => {
  await page.setViewportSize(LAPTOP);
  await page.goto('#/lessons?v=1&lesson=cycles&step=guess');
  await page.getByRole('button', { name: 'Just show me' }).click();
  const tick = page.locator('[data-chart=axis] g', { hasText: '4,000,000' }).locator('path');
  await tick.waitFor({ state: 'attached' });
  expect(await hiddenAt(page, LAPTOP)).toEqual([]);
  await expect(page.locator('.lesson-view')).toHaveCSS('transform', /^matrix\(0\./);
  const { x } = (await tick.boundingBox())!;
  const { y, height } = (await page.locator('[data-chart=stack]').boundingBox())!;
  await page.mouse.move(x, y + height / 2);
  const tip = (await page.locator('.chart-tip').boundingBox())!;
  expect(tip.y).toBeCloseTo(y + height / 2 + 14, -1);
  await page.mouse.click(x, y + height / 2);
  await expect(page).toHaveURL(/cycle=(39[89]|40[01])\d{4}\b/);
});
