import type { Page } from '@playwright/test';
import { formatCount } from '../../web/core/base/format';
import { image } from '../support/assets';
import { patchedElf } from '../support/patch';
import {
  expect,
  expectAccessible,
  expectNoSidewaysScroll,
  publicFile,
  recorded,
  test,
} from './fixtures';

const leaksPanel = (page: Page) => page.getByRole('region', { name: 'Constant time' });
const verdictPanel = (page: Page) => page.getByRole('region', { name: 'Verdict' });

async function openFile(page: Page, name: string, bytes: Uint8Array) {
  await page.goto('#/profile?image=hs-bbear&op=keccak');
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Open a file…' }).first().click();
  await (
    await chooser
  ).setFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(bytes) });
}

/** HS-BBear with only the entry points named: the others' symbols get another last letter. */
function exporting(elf: Uint8Array, kept: string): Buffer {
  const text = Buffer.from(elf).toString('latin1');
  const entryPoints = /\0(crypto_kem_\w+|bears_mac|keccak_f1600)(?=\0)/g;
  return Buffer.from(
    text.replace(entryPoints, (all, name) => (name === kept ? all : `${all.slice(0, -1)}_`)),
    'latin1',
  );
}

test('checks the profiled kernel, then the leaky example and its twin', async ({ page }) => {
  await page.goto('#/profile?image=hs-bbear&op=mac');
  const panel = leaksPanel(page);
  const status = panel.getByRole('status');
  await panel.scrollIntoViewIfNeeded();
  await expect(status).toContainText('No branch, skip or jump depended on a secret');
  await expect(panel).toContainText(
    `of 1,176 secret bytes in ${formatCount(recorded('hs-bbear').mac.cycles)} cycles`,
  );
  await expect(panel).toContainText('Not covered: power');

  await panel.getByRole('checkbox', { name: /^r / }).uncheck();
  await expect(status).toContainText('press Check');
  await panel.getByRole('button', { name: 'Check', exact: true }).click();
  await expect(panel).toContainText('784 secret bytes');

  await panel.getByRole('button', { name: 'Show a leaky example' }).click();
  await expect(status).toContainText('Not constant time');
  await expect(panel.getByRole('table', { name: 'Findings' })).toContainText(
    'if (tag[i] != guess[i])',
  );
  await expectAccessible(page);

  await panel.getByRole('button', { name: 'Check its constant-time twin' }).click();
  await expect(status).toContainText('No branch, skip or jump depended on a secret');

  await panel.getByLabel('Secret and public arguments').fill('secret:many');
  await page.keyboard.press('Enter');
  await expect(panel.getByRole('alert')).toContainText('"secret:many", must be a whole number');
});

test('opens a finding in the machine drawer', async ({ page }) => {
  await page.goto(
    '#/profile?example=leaky-compare&function=leaky_compare&args=secret:16,public:16',
  );
  await leaksPanel(page).scrollIntoViewIfNeeded();
  const button = leaksPanel(page).getByRole('button', { name: /^Open cycle/ });
  const cycle = (await button.innerText()).split(' ').at(-1);
  await button.click();
  await expect(page).toHaveURL(new RegExp(`cycle=${cycle}\\b`));
});

test('a check can be cancelled, and then concludes nothing', async ({ page }) => {
  await page.goto('#/profile?image=me-bbear&op=keccak');
  const panel = leaksPanel(page);
  await panel.getByLabel('Function to check').selectOption('Every entry point');
  await panel.getByRole('button', { name: 'Check', exact: true }).click();
  await expect(panel).toContainText('Following secrets through crypto_kem');
  await panel.getByRole('button', { name: 'Cancel' }).click();
  await expect(panel.getByRole('status')).toHaveText('Cancelled. Nothing was concluded.');
});

test("ranks a file's right kernel", async ({ page }) => {
  await openFile(page, 'mine.elf', exporting(publicFile('firmware/hs-bbear.elf'), 'keccak_f1600'));
  const panel = verdictPanel(page);
  await expect(panel.getByRole('status')).toContainText('Right and constant time: keccak_f1600.');
  await expect(panel.getByRole('row', { name: /mine\.elf/ })).toContainText(
    formatCount(recorded('hs-bbear').keccak.cycles),
  );
  await expectAccessible(page);
  await page.setViewportSize({ width: 768, height: 1024 });
  await expectNoSidewaysScroll(page);
});

test('says which case a wrong kernel fails, and how', async ({ page }) => {
  const elf = patchedElf(image('hs-bbear'), 'bears_mac', 'eor r7, r7; ret');
  await openFile(page, 'wrong.elf', exporting(elf, 'bears_mac'));
  const panel = verdictPanel(page);
  await expect(panel.getByRole('status')).toContainText(
    "bears_mac does not give the host build's answers",
  );
  const brief = page.getByRole('button', { name: 'Verdict: Failed' });
  await expect(brief).toBeInViewport();
  await expect(page.getByRole('region', { name: 'Summary' }).locator('.good')).toHaveCount(0);
  await brief.click();
  await expect(panel.getByRole('status')).toBeInViewport();
  await expect(panel).toContainText('When r = 0, a = 1 and b = λ:');
  await expect(panel).toContainText('It changed r7');
  await expect(panel.getByRole('table', { name: 'Ranking' })).toHaveCount(0);
});
