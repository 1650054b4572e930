import { expect, expectAccessible, expectNoSidewaysScroll, recorded, test } from './fixtures';

test('counts failures beside the prediction, cancels, and refuses a value with its range', async ({
  page,
}) => {
  await page.goto('#/noise?exchanges=1000000');
  await expect(page.getByTestId('predicted')).toContainText('%');
  await expect(page.getByTestId('counted')).toContainText('%');
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByTestId('progress')).toContainText('Cancelled at');
  await page.getByRole('textbox', { name: 'Variance' }).fill('5');
  await expect(page.getByRole('alert')).toContainText('from 1/32 to 4');
  await expectAccessible(page);

  await page.getByRole('textbox', { name: 'Exchanges' }).fill('50');
  await page.getByLabel('Parameter set').selectOption('draft-babybear-cpa');
  await page.reload();
  await expect(page.getByTestId('predicted')).toContainText('−54.');
  await expect(page.getByTestId('progress')).toHaveText('50 of 50');
  await page.getByRole('radio', { name: 'Digit by digit' }).check();
  await expect(page.getByRole('row', { name: /Mersenne/ })).not.toContainText('…');
  await page.setViewportSize({ width: 768, height: 1024 });
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);
});

test('two rounding bits shorten the capsule, and fail about as often as predicted', async ({
  page,
}) => {
  await page.goto('#/noise?variance=1&exchanges=200');
  await expect(page.getByTestId('capsule')).toContainText('908 bytes');
  await page.getByRole('slider', { name: 'Rounding bits' }).fill('2');
  await expect(page).toHaveURL(/rounding=2/);
  await expect(page.getByTestId('capsule')).toContainText('844 bytes, 64 fewer');
  await expect(page.getByRole('row', { name: /Secrets that differ/ })).toContainText('✓ holds');
});

test('locates flipped bits, and measures what the code costs', async ({ page }) => {
  await page.goto('#/noise?view=melas&flip=7');
  await page.getByRole('button', { name: 'Bit 100', exact: true }).click();
  await expect(page.getByTestId('firmware-decoder')).toContainText('inverted bits 7 and 100');
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('Space');
  await expect(page.getByRole('heading', { name: 'The message is wrong' })).toBeVisible();
  await expect(page).toHaveURL(/flip=7,100,101/);
  await expect(page.getByRole('row', { name: /Decapsulation/ })).toContainText(
    recorded('hs-bbear-no-fec').decaps.cycles.toLocaleString('en-US'),
    { timeout: 60_000 },
  );
  await expectAccessible(page);
});
