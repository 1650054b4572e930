import { expect, expectAccessible, expectNoSidewaysScroll, test } from './fixtures';

test('the tuned MAC opens in its tree, which seeks and says what is won', async ({ page }) => {
  await page.goto('./#/step?v=1&image=tuned-mac-bbear');
  await expect(page.getByTestId('focus')).toHaveText('Evaluate at +2 and −2');
  await expect(page.getByRole('row', { name: /^In the leaves/ })).toContainText('24,300');
  await expect(page.getByRole('row', { name: /^HS/ })).toContainText('590,518');
  await expectAccessible(page);

  await page.getByRole('button', { name: /^Multiply at −4/ }).click();
  await expect(page.getByTestId('focus')).toHaveText('At −4: 80 × 80 bytes');
  await page.keyboard.press('End');
  await expect(page.getByTestId('focus')).toHaveText('Reduce modulo N');
  await expect(page.getByTestId('agreement')).toContainText('✓ Chip = model');
});

test('Fast opens on a row, whose digits pick the marked entry', async ({ page }) => {
  await page.emulateMedia({ colorScheme: 'dark', reducedMotion: 'reduce' });
  await page.goto('./#/step?v=1&image=hs-bbear');
  await page.getByRole('combobox', { name: 'Image' }).selectOption({ label: 'Fast-BBear' });
  const sentence = page.getByTestId('sentence');
  await expect(sentence).toContainText('are +1 and −1, so they pick the entry U − V,');
  await expect(page.getByTestId('table').locator('li[aria-current] b')).toHaveText('U − V');
  await expect(page.getByTestId('price')).toContainText('2,752 bytes');
  await expect(page.getByTestId('table')).toContainText('U and V are a, shifted');
  await expectAccessible(page);
  await page.getByTestId('stage').press('ArrowRight');
  await expect(sentence).not.toContainText('are +1 and −1');
});

test("Tiny's RAM adds up, on a phone too", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 720 });
  await page.goto('./#/step?v=1&image=tiny-bbear');
  await expect(page.getByTestId('focus')).toHaveText('row 12 of 39');
  await expect(page.getByTestId('price')).toContainText('EEPROM first takes 2.73 s more');
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);

  const ram = page.getByTestId('ram');
  const column = async (number: number) =>
    (await ram.locator(`tbody td:nth-child(${number})`).allTextContents()).map(Number);
  expect((await column(2)).reduce((total, bytes) => total + bytes)).toBe(797);
  await page.getByRole('button', { name: 'Go to the fullest' }).click();
  // That moment is inside a permutation, where Auto would show Keccak.
  await expect(page.getByTestId('sentence')).not.toContainText('the ten bytes');
  await expect(ram).toBeVisible();
  expect(await column(2)).toEqual(await column(3));
});
