import type { Locator, Page } from '@playwright/test';
import { field, openExchange } from './exchange-page';
import { expect, test } from './fixtures';

const notice = (page: Page) => page.getByRole('complementary', { name: 'not applied' });

async function retype(box: Locator, text: string) {
  await box.clear();
  await box.pressSequentially(text);
}

/** As the eye sees it, through all that it lies in. */
const opacity = (part: Locator) =>
  part.evaluate((element) => {
    let product = 1;
    for (let it: Element | null = element; it; it = it.parentElement)
      product *= Number(getComputedStyle(it).opacity);
    return product;
  });

test('no beginning of a number reaches a verdict, a link or an export', async ({ page }) => {
  await page.goto('./#/tradeoffs?v=1&app-ram=7');
  const ram = page.getByRole('textbox', { name: /^RAM/ });
  const table = page.getByRole('table').first();
  await retype(ram, '1,');
  await expect(page.getByRole('alert')).toContainText('"1," is not a whole number');
  await ram.pressSequentially('024');
  await expect(notice(page)).toContainText('press Enter');
  expect(await opacity(table)).toBeLessThan(0.5);
  expect(await opacity(ram)).toBe(1);
  await expect(page).toHaveURL(/app-ram=7$/);
  await ram.press('Enter');
  await expect(page).toHaveURL(/app-ram=1024$/);
  expect(await opacity(table)).toBe(1);

  await retype(page.getByRole('textbox', { name: /^V:/ }), '3,3');
  await retype(ram, '1.024');
  await expect(page).toHaveURL(/voltage=3.3&app-ram=1024$/);
  await expect(page.getByRole('alert')).toContainText('could mean 1024 or 1.024');
  let downloads = 0;
  page.on('download', () => downloads++);
  await page.getByRole('button', { name: 'CSV' }).click();
  await expect(page.getByText('has text that is not applied')).toBeVisible();
  await expect(ram).toBeFocused();

  await page.getByRole('button', { name: 'Reset' }).click();
  await expect(ram).toHaveValue('0');
  await expect(page.getByRole('alert')).toHaveCount(0);
  await expect(notice(page)).toBeHidden();
  expect(downloads).toBe(0);
});

test('a refused variance runs nothing, and goes with a preset or Escape', async ({ page }) => {
  await page.goto('./#/noise?v=1&exchanges=1');
  const variance = field(page, 'Variance');
  await retype(variance, '1.7');
  await variance.press('Enter');
  await expect(notice(page)).toContainText('Variance: refused');
  expect(await opacity(page.getByTestId('predicted'))).toBeLessThan(0.5);
  await expect(page).not.toHaveURL(/variance/);
  await page.getByLabel('Parameter set').selectOption('example');
  await expect(variance).toHaveValue('13/8');
  await expect(page.getByRole('alert')).toHaveCount(0);

  await retype(variance, '2');
  await variance.press('Escape');
  await expect(variance).toHaveValue('13/8');
  await retype(field(page, 'Exchanges'), '20,000');
  await page.keyboard.press('Enter');
  await expect(page.getByTestId('progress')).toContainText('of 20,000');
});

test("the toy's operand with a digit too many is not run without it", async ({ page }) => {
  await page.goto('./#/step?v=1&op=toy');
  await page.getByRole('button', { name: 'More controls' }).click();
  await page.getByRole('button', { name: 'Operands' }).click();
  const a = field(page, 'Operand a');
  await retype(a, '999999999999999');
  await a.press('Enter');
  await expect(page.getByRole('alert')).toContainText('out of range');
  await expect(page).not.toHaveURL(/a=9/);
  await page.keyboard.press('Tab');
  await page.getByRole('radio', { name: 'Digits of π and e' }).click();
  await expect(a).toHaveValue('31415926535897');
  await expect(notice(page)).toBeHidden();
});

test('a key for another scheme is cleared when the scheme changes', async ({ page }) => {
  await openExchange(page, 'image=fast-bbear');
  const pasted = '01'.repeat(800);
  await field(page, 'public key').fill(pasted);
  await expect(page.getByRole('alert')).toContainText('800 bytes');
  await page.getByRole('combobox', { name: 'Image' }).selectOption('ml-kem-512');
  await expect(field(page, 'public key')).not.toHaveValue(pasted);
  await expect(page.getByRole('alert')).toHaveCount(0);
  await expect(notice(page)).toBeHidden();
});

test('typing in a list that was clicked fires no shortcut', async ({ page }) => {
  await page.goto('./#/step?v=1&op=toy');
  const list = page.getByRole('combobox', { name: 'What to run' });
  await list.dispatchEvent('pointerdown');
  await list.focus();
  await page.getByRole('button', { name: /^Play/ }).waitFor();
  const taken = () =>
    list.evaluate((select) =>
      [...'v-m ?'].filter(
        (key) =>
          !select.dispatchEvent(
            new KeyboardEvent('keydown', { key, bubbles: true, cancelable: true }),
          ),
      ),
    );
  expect(await taken()).toEqual([]);
  await page.keyboard.press('ArrowRight');
  await expect(page).toHaveURL(/op=toy.*cycle=/);
});
