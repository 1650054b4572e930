import type { Page } from '@playwright/test';
import { expect, expectAccessible, expectNoSidewaysScroll, test } from './fixtures';

async function open(page: Page, query: string) {
  await page.goto(`./#/step?v=1&op=keccak&${query}`);
  await expect(page.getByTestId('keccak')).toBeVisible();
}

test('the plain kernel is stepped, a bit is followed, and the link keeps both', async ({
  page,
}) => {
  await open(page, 'image=hs-bbear&grain=keccak-step');
  const sentence = page.getByTestId('sentence');
  await expect(sentence).toContainText('Keccak starts');
  await page.keyboard.press('ArrowRight');
  await expect(sentence).toContainText(/Round 1: θ .* in 1,787 cycles/);
  await page.keyboard.press('ArrowRight');
  await expect(page.getByRole('figure').filter({ hasText: 'After ρ' })).toContainText(
    'filled in by the model',
  );
  await expect(page.getByTestId('agreement')).toContainText('Chip = model');
  await expectAccessible(page);

  await page.getByRole('radio', { name: 'Flip a bit' }).check();
  await page.getByLabel('Lane to follow').selectOption('1');
  await expect(page).toHaveURL(/bit=83/);
  await page.reload();
  // One bit changes a column's parity, which θ adds to two columns of five.
  await expect(page.getByTestId('spread')).toContainText('Round 1, after π: 11 bits');
});

test('the fast kernel shows its slice in registers, in the dark and on a phone', async ({
  page,
}) => {
  await page.emulateMedia({ colorScheme: 'dark', reducedMotion: 'reduce' });
  await open(page, 'image=keccak-fast-bbear&panel=slice');
  await page.getByRole('button', { name: 'Slice 3' }).click();
  await expect(page.getByTestId('sentence')).toContainText('Round 1, slice 3');
  await expect(page.getByTestId('slice').getByRole('cell')).toHaveCount(25);
  // Lane (2, 2) is rotated by 43 = 5 × 8 + 3.
  await expect(page.getByTestId('interleaving')).toContainText(
    'byte 0 becomes byte 3, turned by 5',
  );
  await expectAccessible(page);
  await page.setViewportSize({ width: 390, height: 720 });
  await expectNoSidewaysScroll(page);
});
