import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { Page } from '@playwright/test';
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

  // What a reader does in the frame stays out of the course page's history.
  const entries = await page.evaluate(() => history.length);
  await page.locator('iframe').evaluate((iframe: HTMLIFrameElement) => {
    const link = '#/exchange?v=1&image=fast-bbear-eph&embed=stage';
    iframe.contentWindow!.location.replace(iframe.src.split('#')[0] + link);
  });
  await frame.getByRole('img', { name: 'The bits of the capsule' }).click();
  await expect(frame.locator('.flip-mark')).toHaveCount(1);
  expect(await page.evaluate(() => history.length)).toBe(entries);
});

/** The cheapest run on each screen, and the views that released links name there. */
const SCREENS = {
  'exchange?v=1&image=fast-bbear-eph': { stage: '.stage', paper: '.paper-chart' },
  'step?v=1&op=keccak': { stage: '.step-stage', drawer: '.machine' },
  'profile?v=1&op=keccak': {
    charts: '.charts',
    flame: '[data-chart=flame]',
    stack: '[data-chart=stack]',
    sram: '[data-chart=sram]',
  },
  'tradeoffs?v=1': { scatter: '.trade-scatter' },
  'noise?v=1&exchanges=10': {
    runs: '.noise-plot',
    digits: '.noise-halves',
    sets: '.noise-columns',
    melas: '.melas-word',
  },
  'lessons?v=1&lesson=limbs': { figure: '.lesson-view' },
};

test('every view opens alone from a link, and fits its frame', async ({ page }) => {
  await page.setViewportSize({ width: 640, height: 360 });
  for (const [link, views] of Object.entries(SCREENS)) {
    for (const [id, selector] of Object.entries(views)) {
      await page.goto(`./#/${link}&embed=${id}`);
      await expect(page.locator('.view[data-embedded]'), id).toHaveCount(1);
      await expect(page.locator(selector), id).toBeInViewport({ ratio: 0.999 });
      await expect(page.locator('.view-caption h1'), id).toBeInViewport();
      await expect(page.locator('h1:visible, .site-header:visible'), id).toHaveCount(1);
    }
  }
  await expectAccessible(page);

  await page.goto('./#/tradeoffs?v=1&embed=<b>');
  await expect(page.getByRole('alert')).toContainText('is not a view of this screen: scatter.');
  await expect(page.getByRole('navigation')).toBeVisible();
});

test("a view's caveats go with it into a slide, an embedding and a saved picture", async ({
  page,
}) => {
  const caption = page.locator('.view-caption');
  await page.goto('./#/step?v=1&image=rlizard-alg5&op=keygen&present=1');
  await expect(caption).toContainText('RLizard, Algorithm 5 runs on a simulated ATmega2560.');
  await expect(caption).toContainText('not constant time');
  await expect(caption).toBeInViewport({ ratio: 0.999 });

  await page.goto('./#/exchange?v=1&image=tiny-bbear&embed=stage');
  await expect(caption).toContainText('Tiny-BBear runs BabyBear on a simulated ATmega328P.');
  await expect(caption).toContainText('Storing the public key in EEPROM takes 2.73 s');
  await expect(page).toHaveTitle(/^The exchange/);

  await page.goto('./#/tradeoffs?v=1&chip=atmega328p&embed=scatter');
  await expect(caption).toContainText('Tiny-BBear: plus 2.73 s to write the public key to EEPROM.');
  await expect(caption).toContainText('Algorithm 5: not constant time.');
  await expect(caption).toContainText('pass through callbacks');
  await expect(caption).toContainText('judged on an ATmega328P');

  await page.goto('./#/profile?v=1&op=mac&limit=100000&embed=stack');
  await expect(caption).toContainText('The program had not finished.');

  await page.goto('./#/exchange?v=1&image=hs-bbear&flip-ct=0');
  await page.getByRole('button', { name: 'Embed or save' }).first().click();
  const svg = (await saved(page, 'SVG')).toString();
  expect(svg).toContain('HS-BBear runs BabyBear');
  expect(svg).toContain('* Our CCA decapsulation also hashes the capsule');
  expect(svg).toContain('1 bit of the capsule flipped');
  expect(svg).not.toContain('>Copy<');
});
