import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { Page } from '@playwright/test';
import { viewsOf } from '../../web/ui/present/views';
import { expect, expectAccessible, test } from './fixtures';
import { downloadedBy } from './profile-page';

function saved(page: Page, format: string) {
  return downloadedBy(page, page.getByRole('button', { name: `Save as ${format}` }));
}

test("a view's menu saves it, and its snippet embeds it, live, in another page", async ({
  page,
}) => {
  await page.goto(`./#/step?v=1&op=toy&grain=line&cycle=12&seed="><b>'`);
  const sentence = (await page.getByTestId('sentence').textContent())!;
  await page.getByRole('button', { name: 'Embed or save' }).click();

  const svg = (await saved(page, 'SVG')).toString();
  expect(svg.replace(/base64,[^)]*/g, '')).not.toMatch(/foreignObject|var\(|class=|color\(|NaN/);
  const words = await page.evaluate((source) => {
    const file = new DOMParser().parseFromString(source, 'image/svg+xml');
    return [...file.querySelectorAll('text')].map((text) => text.textContent).join('');
  }, svg);
  expect(words.replace(/\s/g, '')).toContain(sentence.replace(/\s/g, ''));
  expect(words).toContain('Algorithm 1');
  const png = await saved(page, 'PNG');
  expect(png.readUInt32BE(16)).toBe(2 * Number(/width="(\d+)"/.exec(svg)![1]));

  await page.getByRole('radio', { name: 'Dark' }).check();
  await expectAccessible(page);
  const snippet = await page.getByRole('textbox', { name: 'HTML' }).inputValue();
  const coursePage = test.info().outputPath('course.html');
  writeFileSync(coursePage, `<!doctype html>${snippet}`);
  await page.goto(pathToFileURL(coursePage).href);
  await expect(page.locator('body > *')).toHaveCount(1);
  const frame = page.frameLocator('iframe');
  await expect(frame.getByTestId('sentence')).toHaveText(sentence);
  await expect(frame.locator('html')).toHaveAttribute('data-theme', 'dark');
  await expect(frame.getByRole('navigation')).toBeHidden();
  await frame.getByRole('button', { name: 'Step', exact: false }).first().click();
  await expect(frame.getByRole('link', { name: 'Open in ThreeBears Explorer' })).toHaveAttribute(
    'href',
    /cycle=13&grain=line&theme=dark$/,
  );
});

/** The cheapest run on each screen. */
const QUERIES = {
  exchange: 'image=fast-bbear-eph',
  step: 'op=keccak',
  profile: 'op=keccak',
  tradeoffs: '',
  noise: 'exchanges=10',
  lessons: 'lesson=limbs',
};

test('every view opens alone from a link, and fits its frame', async ({ page }) => {
  await page.setViewportSize({ width: 640, height: 360 });
  for (const [route, query] of Object.entries(QUERIES)) {
    for (const { id, selector } of viewsOf(route)) {
      await page.goto(`./#/${route}?v=1&${query}&embed=${id}`);
      const view = page.locator(selector);
      await expect(view, id).toHaveAttribute('data-alone');
      await expect(view, id).toBeInViewport({ ratio: 0.999 });
      await expect(page.locator('main h1:visible, .site-header:visible'), id).toHaveCount(0);
    }
  }
  await expectAccessible(page);

  await page.goto('./#/tradeoffs?v=1&embed=<b>');
  await expect(page.getByRole('alert')).toContainText('is not a view of this screen: scatter.');
  await expect(page.getByRole('navigation')).toBeVisible();
});
