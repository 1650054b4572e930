import type { Page } from '@playwright/test';
import {
  expect,
  expectAccessible,
  expectNoSidewaysScroll,
  publicFile,
  recorded,
  test,
} from './fixtures';
import { renamedElf } from '../support/renamed';
import { count, downloadedBy } from './profile-page';

const manifest = JSON.parse(publicFile('firmware/manifest.json').toString());
const table = (page: Page) => page.getByRole('table', { name: /^Images/ });
const row = (page: Page, label: string) =>
  table(page).locator('tbody tr', { has: page.getByText(label, { exact: true }) });
const origin = (page: Page) => page.getByRole('status', { name: 'Origin of the figures' });

test('opens on recorded figures, judges the fit, and restores it all from the link', async ({
  page,
}) => {
  await page.goto('#/tradeoffs');
  await expect(origin(page)).toHaveText('Recorded at build time');
  await page.getByRole('button', { name: 'Show all' }).click();
  await expect(table(page).locator('tbody tr')).toHaveCount(manifest.images.length);
  expect(page.workers()).toEqual([]);

  await page.getByRole('combobox', { name: 'MAC kernel' }).selectOption('me');
  await expect(
    page.getByRole('combobox', { name: 'Karatsuba depth' }).locator('[value="3"]'),
  ).toBeDisabled();
  await page.getByRole('combobox', { name: 'Vary one choice alone' }).selectOption('depth');
  await expect(page.locator('.annotation', { hasText: 'depth 0' })).toBeVisible();

  await page.getByRole('combobox', { name: 'Chip' }).selectOption('atmega128');
  await page.getByRole('textbox', { name: /^RAM/ }).fill('-1');
  await expect(page.getByRole('alert')).toContainText('from 0 to 1,000,000');
  await page.getByRole('textbox', { name: /^RAM/ }).fill('100');
  const { stackBytes, bufferBytes } = recorded('hs-bbear').decaps;
  const verdict = `RAM over by ${count(stackBytes + bufferBytes + 2 + 100 - 4096)} B`;
  await expect(row(page, 'HS-BBear')).toContainText(`${verdict}computed for the ATmega128`);

  await page.getByRole('checkbox', { name: 'Pin HS-BBear', exact: true }).check();
  await page.locator('.scatterlayer .point').first().click({ force: true });
  await expect(page.getByRole('button', { name: /^Unpin (?!all)/ })).toHaveCount(2);
  await table(page).getByRole('button', { name: 'Flash' }).click();
  const before = await page.getByRole('table').allInnerTexts();
  await page.reload();
  await expect(page.locator('.scatterlayer .point').first()).toBeVisible();
  expect(await page.getByRole('table').allInnerTexts()).toEqual(before);
  await expectAccessible(page);
  await page.setViewportSize({ width: 768, height: 1024 });
  await expectNoSidewaysScroll(page);
});

test('measures again, cancels, exports and opens an image elsewhere', async ({ page }) => {
  // The record is made stale, so that only a real run gives the right figure.
  const stale = structuredClone(manifest);
  stale.images = stale.images.filter(({ id }: { id: string }) =>
    ['hs-bbear', 'hs-bbear-eph'].includes(id),
  );
  const entry = stale.images.find(({ id }: { id: string }) => id === 'hs-bbear-eph');
  entry.recorded.decaps.cycles = 1234;
  await page.route('**/manifest.json', (route) => route.fulfill({ json: stale }));
  await page.route('**/hs-bbear.elf', () => {});
  await page.goto('#/tradeoffs?v=1&scheme=any&op=decaps');

  await page.getByRole('button', { name: 'Measure HS-BBear', exact: true }).click();
  await expect(page.getByRole('progressbar')).toBeVisible();
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(origin(page)).toHaveText('Recorded at build time (cancelled)');
  await expect.poll(() => page.workers()).toEqual([]);

  await page.route('**/hs-bbear.elf', (route) => route.fulfill({ status: 404 }));
  await page.getByRole('button', { name: 'Measure HS-BBear', exact: true }).click();
  await expect(row(page, 'HS-BBear').getByRole('alert')).toBeInViewport();

  await page.unroute('**/hs-bbear.elf');
  await page.getByRole('button', { name: 'Measure all 2 again' }).click();
  await expect(origin(page)).toHaveText('2 measured here, 1 not as recorded');
  const cycles = count(recorded('hs-bbear-eph').decaps.cycles);
  await expect(row(page, 'HS-BBear-Eph')).toContainText(
    `decaps cycles ${cycles}, recorded as 1,234`,
  );
  await expect(row(page, 'HS-BBear')).toContainText('measured here✓ as recorded');

  const markdown = await downloadedBy(page, page.getByRole('button', { name: 'Markdown' }));
  for (const text of [
    `| hs-bbear-eph | ${cycles} |`,
    manifest.compiler,
    manifest.flags,
    entry.sha256,
  ]) {
    expect(markdown.toString()).toContain(text);
  }
  const link = (name: RegExp) => row(page, 'HS-BBear-Eph').getByRole('link', { name });
  const elf = await downloadedBy(page, link(/^ELF/));
  expect(elf.equals(publicFile('firmware/hs-bbear-eph.elf'))).toBe(true);
  await expect(link(/^Profile/)).toHaveAttribute(
    'href',
    '#/profile?v=1&image=hs-bbear-eph&op=decaps',
  );
});

test('a verdict gives the seed and the storing that its time leaves out', async ({ page }) => {
  const { keygen, encaps, decaps } = recorded('ml-kem-512');
  const slowest = (keygen.spread.max + encaps.spread.max + decaps.spread.max) / 16_000;
  await page.goto(`#/tradeoffs?v=1&time=${slowest - 1}`);
  await expect(row(page, 'ML-KEM-512')).toContainText('Time over by 1.00 ms');
  await expect(row(page, 'ML-KEM-512')).toContainText(
    `slowest seed takes ${Math.round(slowest)} ms`,
  );

  await page.goto('#/tradeoffs?v=1&time=2000');
  await expect(row(page, 'Tiny-BBear')).toContainText('EEPROM, which is over the time allowed');
  const answer = page.getByRole('group', { name: 'What fits' });
  await expect(answer).toContainText('the key must already be in EEPROM');
  const times = await answer.locator('.trade-fastest > .figure').allInnerTexts();
  const milliseconds = times.map((text) => parseFloat(text.replace(',', '')));
  expect(milliseconds.length).toBeGreaterThan(2);
  expect(milliseconds).toEqual(milliseconds.toSorted((a, b) => a - b));
});

test('compares files of your own, and says which it cannot', async ({ page }) => {
  await page.goto('#/tradeoffs');
  const name = '<b>my|kem_1.elf';
  const file = (called: string, buffer: Buffer) => ({ name: called, mimeType: '', buffer });
  await page
    .locator('input[type=file]')
    .setInputFiles([
      file(name, renamedElf(publicFile('firmware/fast-bbear-eph.elf'))),
      file('other.elf', publicFile('firmware/leaky-compare.elf')),
    ]);
  const line = (id: string) => page.getByRole('listitem', { name: id });
  await expect(line('other.elf')).toContainText('has no function "crypto_kem_keypair_derand"');
  await expect(line(name)).toContainText('✓ right answers✓ constant time', { timeout: 60_000 });
  await expect.poll(() => page.workers()).toEqual([]);

  const { keygen, encaps, decaps } = recorded('fast-bbear-eph');
  const cycles = count(keygen.cycles + encaps.cycles + decaps.cycles);
  const label = `${name} (yours)`;
  await expect(row(page, label)).toContainText(cycles);
  await expect(row(page, 'Fast-BBear-Eph')).toContainText(cycles);
  await expect(page.locator('.annotation', { hasText: label })).toBeVisible();
  await page.getByRole('checkbox', { name: `Pin ${name}` }).check();
  await expect(page.getByRole('table', { name: 'Side by side' })).toContainText('Flags: unknown');
  await page.getByRole('combobox', { name: 'Chip' }).selectOption('atmega168');
  await expect(row(page, label)).toContainText('computed for the ATmega168');
  const markdown = await downloadedBy(page, page.getByRole('button', { name: 'Markdown' }));
  expect(markdown.toString()).toContain('| \\<b\\>my\\|kem\\_1.elf (yours) |');
  await expectAccessible(page);

  await row(page, label).getByRole('link').click();
  await expect(page.getByText(count(keygen.cycles)).first()).toBeVisible({ timeout: 30_000 });
  await page.goBack();
  await page.getByRole('button', { name: `Remove ${name}` }).click();
  await expect(row(page, label)).toHaveCount(0);
});

test('shows our Cortex-M4 figures as instructions, and offers no run of them', async ({ page }) => {
  const [, { id, file, streaming }] = manifest.cortexM4;
  const instructions = count(streaming.encaps.instructions);
  await page.goto(`#/tradeoffs?v=1&scheme=ml-kem-768-stream&op=encaps&pin=${id}`);
  await expect(page.getByRole('alert')).toContainText(`${id} is for a Cortex-M4`);
  const section = page.getByRole('region', { name: /instructions, recorded in QEMU/ });
  await expect(section.getByRole('row', { name: /768 streaming/ })).toContainText(instructions);
  await expect(section.getByRole('button')).toHaveCount(0);

  await expect(page.getByRole('list', { name: 'Key' })).toContainText('recorded in QEMU');
  await page.locator('.xy2 .point').last().hover({ force: true });
  await expect(page.locator('.hovertext')).toContainText(`${instructions} instructions`);
  const markdown = await downloadedBy(page, page.getByRole('button', { name: 'Markdown' }));
  expect(markdown.toString()).toContain(`| ML-KEM-768 streaming | ${instructions} |`);

  const buffer = publicFile(`firmware/${file}`);
  await page.locator('input[type=file]').setInputFiles({ name: file, mimeType: '', buffer });
  await expect(page.getByRole('alert').filter({ hasText: file })).toContainText('measured in QEMU');
});
