import type { Page } from '@playwright/test';
import { expect, expectAccessible, expectNoSidewaysScroll, recorded, test } from './fixtures';

const hash = (page: Page) => new URL(page.url()).hash;
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

/** The picture is whole, needs no scrolling, and is as wide as the window. */
async function expectFills(page: Page, selector: string) {
  const picture = page.locator(selector).first();
  await expect(picture).toBeInViewport({ ratio: 0.999 });
  await expect
    .poll(() => page.locator('main').evaluate((main) => main.scrollHeight - main.clientHeight))
    .toBeLessThanOrEqual(1);
  await expect
    .poll(async () => (await picture.boundingBox())!.width)
    .toBeGreaterThan(0.9 * page.viewportSize()!.width);
}

test('the header holds every screen and button at any width, after a skip link', async ({
  page,
}) => {
  await page.goto('./#/lessons?v=1');
  await expect(page.getByRole('heading', { name: 'Lessons', exact: true })).toBeVisible();
  await page.keyboard.press('Tab');
  await expect(page.getByRole('link', { name: 'Skip to the content' })).toBeInViewport();
  await page.keyboard.press('Enter');
  await expect(page.getByRole('main')).toBeFocused();
  expect(hash(page)).toBe('#/lessons?v=1');

  for (const [width, tallest] of [
    [1280, 50],
    [768, 90],
    [375, 150],
  ]) {
    await page.setViewportSize({ width, height: 720 });
    await expectNoSidewaysScroll(page);
    expect((await page.locator('.site-header').boundingBox())!.height).toBeLessThan(tallest);
  }
});

test('a clicker drives presenter mode, which outlasts each screen and ends on Escape', async ({
  page,
}) => {
  await page.goto('./#/exchange?v=1&seed=porridge');
  await page.getByRole('textbox', { name: 'Seed' }).press('p');
  await expect(button(page, 'Present')).toBeVisible();
  await page.getByRole('textbox', { name: 'Seed' }).fill('porridge');
  await button(page, 'Present').click();
  await expect(page.getByText('An honest exchange')).toBeVisible();
  await expect(page.getByRole('textbox', { name: 'Seed' })).toBeHidden();
  await page.keyboard.press('PageDown');
  await page.keyboard.press('ArrowRight');
  await expect(page.locator('.verdict')).toHaveAttribute('data-kind', 'corrected');
  expect(hash(page)).toMatch(/seed=porridge.*&present=1$/);
  await expectFills(page, '.stage');
  await expectAccessible(page);
  await page.setViewportSize({ width: 1920, height: 1080 });
  await expectFills(page, '.stage');
  await page.setViewportSize({ width: 1280, height: 720 });

  await page.goto('./#/step?v=1&op=toy&grain=line&present=1');
  await expectFills(page, '.step-stage');
  await page.keyboard.press('PageDown');
  await expect(page).toHaveURL(/cycle=1&.*present=1$/);

  await page.getByRole('link', { name: 'Trade-offs' }).click();
  await expectFills(page, '.trade-scatter');
  await page.keyboard.press('PageDown');
  await expect(page).toHaveURL(/size=flash.*present=1$/);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('radio', { name: 'Flash' })).toBeChecked();
  expect(hash(page)).not.toContain('present');

  await page.goto('./#/lessons?v=1&lesson=limbs');
  await page.keyboard.press('p');
  await expect(page.locator('.lesson[data-state=shown]')).toBeVisible();
  await expect(button(page, 'Leave (Esc)')).toBeVisible();
  await page.keyboard.press('PageDown');
  await expect(page).toHaveURL(/step=mac&present=1$/);
});

test('a click on a scaled chart opens the cycle that is under it', async ({ page }) => {
  await page.goto('./#/profile?v=1&op=mac&present=1');
  const tick = page.locator('[data-chart=axis] g', { hasText: '400,000' }).locator('path');
  await expectFills(page, '.overview[aria-busy=false] .charts');
  const [{ x }, chart] = [
    (await tick.boundingBox())!,
    (await page.locator('[data-chart=stack]').boundingBox())!,
  ];
  await page.mouse.click(x, chart.y + chart.height / 2);
  await expect(page).toHaveURL(/cycle=(39[5-9]|40[0-4])\d{3}&present=1$/);
});

test('the tour plays by itself, pauses, and hands over where it is, in one history entry', async ({
  page,
}) => {
  await page.clock.install();
  await page.goto('./#/lessons');
  const entries = await page.evaluate(() => history.length);
  await button(page, 'Two-minute tour').click();
  const caption = page.locator('.tour-caption');
  await expect(caption).toContainText('804 bytes go one way and 917 come back');
  await expect(page.getByText('Secrets match')).toBeVisible();
  await expect(async () => {
    await page.clock.runFor(5000);
    expect(await caption.textContent()).toContain('Someone tampers');
  }).toPass({ intervals: [0] });

  await page.keyboard.press('Space');
  await expect(page.locator('.verdict')).toHaveAttribute('data-kind', 'rejected');
  await page.clock.runFor(20_000);
  await expect(caption).toContainText('Someone tampers');
  await page.keyboard.press('PageDown');
  await expect(caption).toContainText(recorded('me-bbear').mac.cycles.toLocaleString('en-US'));
  await expectFills(page, '.step-stage[data-view=triplemac]');

  await page.mouse.click(300, 300);
  await expect(button(page, 'Resume the tour')).toBeVisible();
  await expect(page.locator('.step-stage[data-view=triplemac]')).toBeVisible();
  expect(hash(page)).not.toContain('tour');
  expect(await page.evaluate(() => history.length)).toBe(entries + 1);
  await page.goBack();
  expect(hash(page)).toBe('#/lessons');
});

test('under reduced motion the tour waits, and its last stops open from a link', async ({
  page,
}) => {
  await page.emulateMedia({ reducedMotion: 'reduce', colorScheme: 'dark' });
  await page.goto('./#/?tour=tradeoffs');
  await expect(button(page, 'Play')).toBeVisible();
  await expect(page.locator('.trade-plot svg').first()).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Next').click();
  await expect(page.locator('.noise-plot svg')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(page).toHaveURL(/#\/noise\?v=1$/);
});

test('the arrows go on from screen to screen, and leave the presenter’s own set-up alone', async ({
  page,
}) => {
  await page.goto('./#/step?v=1&op=toy&grain=mac&present=1');
  await expect(page.getByTestId('stage')).toBeVisible();
  await page.goto('./#/exchange?v=1&image=fast-bbear-eph&present=1');
  await button(page, 'Show the examples').click();
  await expect(page.getByText('An honest exchange')).toBeVisible();
  await page.keyboard.press('ArrowLeft');
  await expect(page).toHaveURL(/exchange.*image=fast-bbear-eph/);

  await page.keyboard.press('ArrowRight');
  await expect(page.getByTestId('stage')).toHaveAttribute('data-position', '0');
  await page.keyboard.press('ArrowLeft');
  await expect(page).toHaveURL(/exchange.*image=fast-bbear-eph/);
  await page.keyboard.press('ArrowRight');
  await expect(page.getByTestId('stage')).toBeVisible();
  await page.keyboard.press('ArrowRight');
  await expect(page.getByTestId('sentence')).toContainText('Done');
  await page.keyboard.press('ArrowRight');
  await expect(page).toHaveURL(/#\/profile.*present=1/);
});

test('on a scaled slide and on a phone, the source pane shows the current line', async ({
  page,
}) => {
  await page.setViewportSize({ width: 1920, height: 1080 });
  await page.goto('./#/step?v=1&op=mac&cycle=400000&drawer=1&present=1');
  await expect(page.locator('.machine-editor [aria-current=step]')).toBeInViewport({ ratio: 0.3 });

  await page.setViewportSize({ width: 390, height: 1000 });
  await page.reload();
  await expect(page.locator('.machine-editor [aria-current=step]')).toBeInViewport({ ratio: 0.3 });
});

test('a presented lesson or Workbench fills a short window, above its caveats', async ({
  page,
}) => {
  await page.setViewportSize({ width: 1366, height: 625 });
  const caption = page.locator('.view-caption');
  for (const [link, picture, caveat] of [
    ['lessons?v=1&lesson=triple-mac&step=whole', '.lesson-view', 'ME-BBear runs BabyBear on a'],
    ['workbench?v=1&image=hs-bbear', '.bench', 'It is our code for the paper’s design.'],
    ['workbench?v=1&task=mul16', '.bench', 'The answer runs on a simulated ATmega1284.'],
  ]) {
    await page.goto(`./#/${link}&present=1`);
    await expect(caption).toContainText(caveat);
    await expectFills(page, picture);
    await expect(caption).toBeInViewport({ ratio: 0.999 });
    const [above, below] = [page.locator(picture), caption].map((box) => box.boundingBox());
    const { y, height } = (await above)!;
    expect(y + height).toBeGreaterThan(520);
    expect(y + height).toBeLessThanOrEqual((await below)!.y);
  }

  await page.goto('./#/workbench?v=1&present=1');
  await button(page, 'Save a cycle').click();
  await expect(caption).toContainText('It is not one of the shipped images.');

  await page.goto('./#/lessons?v=1&lesson=tampering&step=found&present=1');
  const findings = page.getByRole('group', { name: 'Findings' });
  expect(await findings.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
});

test('the tour never says that a run which is still going has ended', async ({ page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.addInitScript(() => {
    new MutationObserver(() => {
      const caption = document.querySelector('.view-caption')?.textContent;
      if (caption && document.querySelector('.charts')) console.info(caption);
    }).observe(document, { childList: true, characterData: true, subtree: true });
  });
  const captions: string[] = [];
  page.on('console', (message) => captions.push(message.text()));
  await page.goto('./#/?tour=profile');
  await expect(page.locator('.overview[aria-busy=false] .charts')).toBeVisible();
  await expect(page.locator('.view-caption')).not.toContainText('still running');
  expect(captions.join()).toContain('It is still running.');
  expect(captions.join()).not.toContain('The recording ends here');

  await page.goto('./#/profile?v=1&op=keygen&limit=50000&present=1');
  await expect(page.locator('.view-caption')).toContainText('The recording ends here');
});
