/** Every entry of `VIEW_ENTRIES` is measured here. $LAYOUT_MOMENTS raises how often in each run. */
import type { Page } from '@playwright/test';
import type { ImageEntry } from '../../web/core/run/manifest';
import { entryFits } from '../../web/core/run/walk/view-entry';
import { VIEW_ENTRIES } from '../../web/core/schemes/view-entries';
import { TOUR_STOPS } from '../../web/ui/shell/shell-link';
import { expect, expectAccessible, publicFile, test } from './fixtures';
import { layoutFaults } from './layout';

const PHONE = { width: 390, height: 720 };
const SHORT = { width: 1366, height: 625 };
const MOMENTS = Number(process.env.LAYOUT_MOMENTS ?? 1);
const IMAGES: ImageEntry[] = JSON.parse(publicFile('firmware/manifest.json').toString()).images;

test.use({ reducedMotion: 'reduce' });

/** A short window shows everything at once. A phone scrolls down, but only the page does. */
async function expectLaidOut(page: Page, what: string, sizes: (typeof PHONE)[]) {
  for (const size of sizes) {
    await page.setViewportSize(size);
    expect.soft(await layoutFaults(page, size !== PHONE), `${what}, ${size.width}`).toEqual([]);
  }
}

/** Changes the link, which needs no new recording. */
async function relink(page: Page, name: string, value: string) {
  const [, screen, query] = /(#[^?]*)\?(.*)/.exec(page.url())!;
  const values = new URLSearchParams(query);
  values.set(name, value);
  await page.evaluate((hash) => location.replace(hash), `${screen}?${values}`);
}

const RUNS = Object.entries(VIEW_ENTRIES).flatMap(([view, entry]) =>
  entry.runs
    .filter((op, i) => MOMENTS > 1 || i === 0 || (op === 'toy' && entry.toy))
    .flatMap((op) => {
      const image = IMAGES.find(
        (one) => entryFits(entry, one, op) && (op === 'toy' || op in one.recorded),
      );
      return image ? [{ view, entry, op, image }] : [];
    }),
);

test('every view has a run to be measured in', () => {
  expect(new Set(RUNS.map(({ view }) => view))).toEqual(new Set(Object.keys(VIEW_ENTRIES)));
});

for (const { view, entry, op, image } of RUNS) {
  test(`${entry.label} in ${op} hides nothing in a short window or on a phone`, async ({
    page,
  }) => {
    await page.goto(`./#/step?v=1&image=${image.id}&op=${op}&view=${view}`);
    const stage = page.getByTestId('stage');
    await expect(stage).toHaveAttribute('data-view', view);
    const end = Number(
      await page.getByRole('slider', { name: 'Timeline' }).getAttribute('aria-valuemax'),
    );
    for (let moment = 1; moment <= MOMENTS; moment++) {
      const cycle = Math.round(MOMENTS === 1 ? 0.45 * end : (end * moment) / MOMENTS);
      await relink(page, 'cycle', String(cycle));
      await expect
        .poll(async () => Number(await stage.getAttribute('data-position')))
        .toBeGreaterThanOrEqual(cycle);
      for (const size of [SHORT, PHONE]) {
        for (const panel of entry.panels ?? [undefined]) {
          if (panel) await relink(page, 'panel', panel);
          await expectLaidOut(page, `${panel ?? view} at ${cycle}`, [size]);
        }
      }
    }
    expect((await stage.boundingBox())!.height).toBeGreaterThan(150);
    await expect(page.getByRole('button', { name: 'Step', exact: true })).toBeInViewport();
  });
}

test('the further controls and the drawer fit too, and the measuring sees a fault', async ({
  page,
}) => {
  await page.goto('./#/step?v=1&op=mac&cycle=400000&drawer=1');
  await expect(page.getByTestId('machine')).toBeVisible();
  await expectLaidOut(page, 'drawer', [SHORT, { width: 1366, height: 1024 }, PHONE]);
  await page.keyboard.press('m');
  await expectLaidOut(page, 'all controls', [PHONE, SHORT]);

  await page.locator('.tm-explanation').evaluate((card) => (card.style.height = '60px'));
  await page
    .locator('.tm-accumulator')
    .first()
    .evaluate((row) => (row.style.height = '0'));
  const faults = (await layoutFaults(page, true)).join();
  expect(faults).toContain('leaves <section card tm-explanation>');
  expect(faults).toMatch(/"the × . part" overlaps/);
});

test('the tour’s stops in Step through fit a phone', async ({ page }) => {
  await page.setViewportSize(PHONE);
  for (const stop of TOUR_STOPS.filter((id) => MOMENTS > 1 || id in VIEW_ENTRIES)) {
    await page.goto(`./#/?tour=${stop}`);
    const view = stop in VIEW_ENTRIES ? `[data-view=${stop}]` : '.view';
    await expect(page.locator(view).first()).toBeVisible();
    await expectLaidOut(page, stop, [PHONE]);
  }
  await page.mouse.move(200, 300);
  await page.mouse.wheel(0, 100);
  await expect
    .poll(() => page.locator('main').evaluate((main) => main.scrollTop))
    .toBeGreaterThan(0);
  await expect(page).toHaveURL(/tour=/);
  await page.mouse.click(200, 300);
  await expect(page).not.toHaveURL(/tour=/);
});

for (const [link, ready, tables] of [
  ['exchange?v=1&image=hs-bbear', '.verdict', ['Cycles', 'RAM', 'Code size']],
  ['noise?v=1&view=digits', '.noise-table', ['Designs']],
  ['noise?v=1&view=melas', '.noise-table', ['Costs']],
  ['tradeoffs?v=1', '.trade-table', ['RAM on the ATmega128', 'Our Cortex-M4 figures']],
] as const) {
  test(`on a phone, the tables of ${link} become lists that need no scrolling`, async ({
    page,
  }) => {
    await page.setViewportSize({ width: 360, height: 720 });
    await page.goto(`./#/${link}`);
    await page.locator(ready).first().waitFor();
    for (const name of tables) {
      const table = page.getByRole('group', { name, exact: true }).and(page.locator('.table'));
      await table.scrollIntoViewIfNeeded();
      await expect(table.locator('tr:last-child .cell-title + *').first()).toContainText(/\d/);
      await expect(table.locator('.cell-title').first()).toBeVisible();
      expect(await table.evaluate((box) => box.scrollWidth - box.clientWidth), name).toBe(0);
    }
    await expectAccessible(page);
  });
}

test('in a wide window such a table is copied with a line for each row', async ({ page }) => {
  await page.goto('./#/tradeoffs?v=1');
  const row = page.getByRole('table', { name: 'Our Cortex-M4 figures' }).getByRole('row').nth(1);
  expect(await row.innerText()).toMatch(/^ML-KEM-512(\t[\d,]+){6}$/);
});
