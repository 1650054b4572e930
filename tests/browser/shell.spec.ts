import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { openExchange } from './exchange-page';
import { expect, expectAccessible, expectNoSidewaysScroll, test } from './fixtures';

test('the first screen needs under 300 KB of gzipped JavaScript, all from its own site', async ({
  page,
  context,
  baseURL,
}) => {
  const urls = new Set<string>();
  context.on('request', (request) => urls.add(request.url()));
  await page.goto('./');
  await expect(page.getByText('Secrets match')).toBeVisible();

  expect([...urls].filter((url) => !url.startsWith(baseURL!))).toEqual([]);
  const scripts = [...urls]
    .map((url) => new URL(url).pathname)
    .filter((path) => path.endsWith('.js'));
  const sizes = scripts.map(
    (path) => gzipSync(readFileSync(new URL(`../../dist/app${path}`, import.meta.url))).length,
  );
  expect(scripts.join()).toContain('worker');
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(300_000);
});

test('the theme is remembered in settings format 1', async ({ page }) => {
  await openExchange(page);
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.getByRole('combobox', { name: 'Theme' }).selectOption('dark');
  await page.reload();
  await expect(page.getByRole('combobox', { name: 'Theme' })).toHaveValue('dark');
  expect(await background()).not.toBe(light);
  const stored = await page.evaluate(() => localStorage.getItem('threebears-explorer.settings'));
  expect(stored).toBe('{"version":1,"theme":"dark"}');
});

test('a term explains itself on focus and on hover', async ({ page }) => {
  await openExchange(page);
  await page.getByText('KEM', { exact: true }).focus();
  await expect(page.getByRole('tooltip')).toContainText('Key encapsulation mechanism');
  await page.keyboard.press('Escape');
  await page.getByRole('radio', { name: 'CPA' }).hover();
  await expect(page.getByRole('tooltip')).toContainText('Alice does not check the capsule');
});

test('Exchange has no axe findings in either theme', async ({ page }) => {
  await openExchange(page, 'flip-ct=7');
  await expect(page.getByText('Secrets differ')).toBeVisible();
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page);
  }
});

test('Exchange fits a projector, a tablet and a phone', async ({ page }) => {
  await openExchange(page);
  await expect(page.getByText('Secrets match')).toBeVisible();
  await expect(page.getByRole('region', { name: 'Tamper' })).toBeInViewport({ ratio: 1 });
  for (const width of [1280, 1024, 768, 375]) {
    await page.setViewportSize({ width, height: 720 });
    await expectNoSidewaysScroll(page);
  }
});

test("the header's links return to a screen as it was left, and reset the open one", async ({
  page,
}) => {
  await openExchange(page, 'seed=porridge');
  const go = (name: string) => page.getByRole('navigation').getByRole('link', { name }).click();
  const seed = page.getByRole('textbox', { name: 'Seed' });
  await go('Profile');
  await page.getByRole('combobox', { name: 'Operation' }).selectOption('keccak');
  await go('Exchange');
  await expect(seed).toHaveValue('porridge');
  await go('Profile');
  await expect(page.getByRole('combobox', { name: 'Operation' })).toHaveValue('keccak');
  await go('Profile');
  await expect(page.getByRole('combobox', { name: 'Operation' })).toHaveValue('keygen');
});
