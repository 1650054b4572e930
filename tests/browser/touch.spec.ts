import type { Locator } from '@playwright/test';
import { openExchange } from './exchange-page';
import { expect, expectNoSidewaysScroll, test } from './fixtures';

test.use({ hasTouch: true, viewport: { width: 1024, height: 768 } });

/** Draws a finger from a third of the way across to two thirds. Playwright itself can only tap. */
async function swipe(target: Locator) {
  await target.scrollIntoViewIfNeeded();
  const { x, y, width, height } = (await target.boundingBox())!;
  const at = (sixths: number) => [{ x: x + (width * sixths) / 6, y: y + height / 2 }];
  const page = target.page();
  const screen = await page.context().newCDPSession(page);
  await screen.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: at(2) });
  for (const sixths of [3, 4])
    await screen.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: at(sixths) });
  await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}

test('on a phone, a tap explains a term and flips a bit', async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 667 });
  await openExchange(page, 'image=hs-bbear-eph');
  await expect(page.getByText('Secrets match')).toBeVisible();
  await page.getByRole('heading', { level: 1 }).getByText('KEM').tap();
  await expect(page.locator('.hint')).toBeInViewport({ ratio: 0.999 });
  await page.getByRole('img', { name: 'The bits of the capsule' }).tap();
  await expect(page.locator('.flip-mark')).toHaveCount(1);
  await expectNoSidewaysScroll(page);
});

test('on a tablet, a finger drags the timeline and zooms a chart', async ({ page }) => {
  await page.goto('./#/step?v=1&cycle=5000');
  const timeline = page.getByRole('slider', { name: 'Timeline' });
  await swipe(timeline.locator('.overview'));
  const valueOf = async (name: string) => Number(await timeline.getAttribute(`aria-value${name}`));
  await expect.poll(async () => (await valueOf('now')) / (await valueOf('max'))).toBeCloseTo(2 / 3);
  await expectNoSidewaysScroll(page);

  await page.goto('./#/profile?v=1&op=mac');
  await swipe(page.locator('[data-chart=stack]'));
  await expect(page).toHaveURL(/zoom=\d+-\d+/);
  await expectNoSidewaysScroll(page);
});
