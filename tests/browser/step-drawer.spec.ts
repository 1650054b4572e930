import type { Page } from '@playwright/test';
import { image } from '../support/assets';
import { patchedElf } from '../support/patch';
import { expect, expectAccessible, expectNoSidewaysScroll, publicFile, test } from './fixtures';

async function openDrawer(page: Page, query: string) {
  await page.goto(`./#/step?v=1&drawer=1&grain=instruction&${query}`);
  const drawer = page.getByTestId('machine');
  await expect(drawer).toBeVisible();
  return drawer;
}

async function expectAccessibleInBothThemes(page: Page) {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await expectAccessible(page);
  }
}

test('shows the source, marks what a step changes and stops at a line', async ({ page }) => {
  const drawer = await openDrawer(page, 'image=me-bbear&op=mac&cycle=0');
  const line = drawer.locator('.cm-line[aria-current]');
  await drawer.getByRole('list', { name: 'Macros' }).getByRole('button').first().click();
  await expect(line).toContainText('PUSH_CALL_SAVED');
  await expect(page.getByTestId('sentence')).toContainText('“push r2” takes 2 cycles');
  await page.keyboard.press('ArrowRight');
  await expect(drawer.locator('tr[aria-current]')).toContainText('put r3 on the stack');
  await expect(drawer.getByRole('button', { name: /^SP \w+ changed/ })).toBeVisible();

  await drawer.getByRole('textbox', { name: 'Source of threebears/mac/me.s' }).focus();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(drawer.locator('.source-break')).toBeVisible();
  await page.keyboard.press('c');
  await expect(line).toContainText('OPEN_FRAME');
  await expect(drawer).toHaveAttribute('data-cycle', '36'); // 18 pushes
  await expectAccessibleInBothThemes(page);

  await drawer.getByRole('radio', { name: 'Breakpoints (1)' }).check();
  await drawer.getByRole('button', { name: /^Remove threebears/ }).click();
  await expect(drawer.getByRole('radio', { name: 'Breakpoints (0)' })).toBeChecked();
});

test('steps inside a macro, moves between its levels and stops in its body', async ({ page }) => {
  const drawer = await openDrawer(page, 'image=me-bbear&op=mac&cycle=0');
  const line = drawer.locator('.cm-line[aria-current]');
  const levels = drawer.getByRole('list', { name: 'Macros' }).getByRole('button');
  await expect(levels).toHaveText([/^bears_mac:\d+$/, /^PUSH_CALL_SAVED:\d+$/]);
  await expect(line).toHaveText(/^\s*push /);

  // The chosen level lasts from one step to the next.
  await levels.first().click();
  await page.keyboard.press('ArrowRight');
  await expect(drawer).toHaveAttribute('data-cycle', '2');
  await expect(line).toContainText('PUSH_CALL_SAVED');
  await levels.last().click();
  await expect(line).toHaveText(/^\s*push /);

  await drawer.getByRole('textbox', { name: /^Source of / }).press('Enter');
  await expect(page).toHaveURL(/break=[^&]*bears_mac[^&]*(~|%7E)1/);
  await page.reload();
  await expect(drawer.locator('.source-break')).toBeVisible();
  await page.keyboard.press('c');
  await expect(drawer).toHaveAttribute('data-cycle', '4');
  await expectAccessibleInBothThemes(page);
  await page.setViewportSize({ width: 390, height: 844 });
  await expectNoSidewaysScroll(page);
});

test('finds what last wrote a byte, goes there and watches it', async ({ page }) => {
  const drawer = await openDrawer(page, 'image=hs-bbear&op=keygen&cycle=400000');
  await drawer
    .getByRole('list', { name: 'Call stack' })
    .getByRole('button', { name: /^bears_keygen/ })
    .click();
  await expect(drawer.locator('.cm-line[aria-current]')).toContainText('sample_noise(&slots');

  await drawer.getByRole('radio', { name: 'Memory' }).check();
  await drawer.getByRole('button', { name: /^sk / }).click();
  await drawer.getByRole('grid').press('ArrowRight');
  const byte = drawer.getByRole('group', { name: 'Selected byte' });
  await expect(byte).toContainText('byte 1 of sk');
  await byte.getByRole('button', { name: 'What last wrote it?' }).click();
  await expect(byte.getByRole('status')).toContainText('in bears_keygen, kem.c:');
  await expectAccessible(page);
  await byte.getByRole('button', { name: /^Go to cycle/ }).click();
  await expect(page.getByTestId('sentence')).toContainText(/store .*byte 1 of sk/);

  await byte.getByRole('button', { name: 'Watch' }).click();
  await expect(drawer.getByRole('radio', { name: 'Breakpoints (1)' })).toBeVisible();
  await page.keyboard.press('Home');
  await expect(drawer).toHaveAttribute('data-cycle', '0');
  await page.keyboard.press('c');
  await expect(page.getByTestId('sentence')).toContainText('writes the watched byte');
  await page.setViewportSize({ width: 820, height: 1180 });
  await expectNoSidewaysScroll(page);
});

test('shows no source for a file that is not the one that the site built', async ({ page }) => {
  const body = Buffer.concat([publicFile('firmware/me-bbear.elf'), Buffer.of(0)]);
  await page.context().route('**/me-bbear.elf', (route) => route.fulfill({ body }));
  const drawer = await openDrawer(page, 'image=me-bbear&op=mac&cycle=0');
  await expect(drawer).toContainText('The text of that file is not here');
  await expect(drawer.locator('tr[aria-current]')).toContainText('push r2');
});

test('opens a file of one’s own at rest, and ignores the anchor of an edited cycle', async ({
  page,
}) => {
  const stage = page.getByTestId('stage');
  await page.goto('./#/step?v=1&image=me-bbear&op=mac&cycle=2&at=column.3.0.1-77');
  await expect(stage).toHaveAttribute('data-position', '2');
  await expect(page).not.toHaveURL(/-77/);
  await expect(stage).toHaveAttribute('data-position', '2');

  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await page.goto('./#/step');
  await page.reload();
  await expect(page.getByRole('button', { name: /^Pause/ })).toBeVisible();
  await page.getByRole('button', { name: 'More controls' }).click();
  const buffer = Buffer.from(patchedElf(image('hs-bbear'), 'bears_mac', 'nop; spm'));
  await page.locator('input[type=file]').setInputFiles({ name: 'own.elf', mimeType: '', buffer });
  await expect(page.getByRole('alert')).toContainText('own.elf did not finish');
  await expect(page.getByRole('button', { name: /^Play/ })).toBeVisible();
  await expect(stage).toHaveAttribute('data-position', '0');
});
