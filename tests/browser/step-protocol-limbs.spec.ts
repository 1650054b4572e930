import type { Page } from '@playwright/test';
import { expect, expectAccessible, test } from './fixtures';

async function expectAccessibleInBothThemes(page: Page) {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await expectAccessible(page);
  }
}

test('the Protocol view opens on the plan, and fills the equation', async ({ page }) => {
  await page.goto('#/step?v=1&image=me-bbear&op=keygen&view=protocol');
  const sentence = page.getByTestId('sentence');
  await page.getByRole('button', { name: 'Take the first step' }).click();
  await expect(sentence).toContainText('Hashing the private key into the matrix seed');
  await page.getByRole('button', { name: 'Finish step' }).click();
  await expect(page.getByTestId('sponge-position')).toHaveText('position 24');
  await expect(page.getByTestId('agreement')).toContainText('✓');

  await page.getByRole('list', { name: 'Plan' }).getByRole('button', { name: 'Public' }).click();
  await page.locator('[data-name="M₁₁"]').click();
  await expect(sentence).toContainText('Expanding M₁₁');
  await expect(page.locator('[data-name="a₁"]')).toContainText('dropped');
  await expect(page.locator('[data-name="a₀"]')).toContainText('2×');
  await page.mouse.move(0, 0);
  await expectAccessibleInBothThemes(page);
});

test('two sure errors are found, and the capsule is rejected', async ({ page }) => {
  await page.goto('#/step?v=1&image=hs-bbear&op=decaps&view=protocol&flip-ct=6403,6723');
  const plan = page.getByRole('list', { name: 'Plan' });
  const finish = page.getByRole('button', { name: 'Finish step' });
  await plan.getByRole('button', { name: 'Read bits' }).click();
  await page.getByRole('slider', { name: 'Bit', exact: true }).press('End');
  await expect(page.getByTestId('inspected')).toContainText('Digit 175');

  await plan.getByRole('button', { name: 'Correct' }).click();
  await expect(page.getByTestId('syndrome')).toHaveText('0x00000');
  await finish.click();
  await expect(page.getByTestId('sentence')).toContainText('flipped bits 40 and 120');
  await expectAccessibleInBothThemes(page);
  await plan.getByRole('button', { name: 'Wipe' }).click();
  await expect(page.getByTestId('verdict')).toContainText('It differs in 2 nibbles');
});

test('a bit of ML-KEM is flipped from the view, and followed to its rejection', async ({
  page,
}) => {
  await page.goto('#/step?v=1&image=ml-kem-512&op=decaps&view=protocol');
  const plan = page.getByRole('list', { name: 'Plan' });
  await page.getByRole('button', { name: 'Flip bits' }).click();
  const bar = page.getByRole('group', { name: 'Flip bits' });
  await bar.getByRole('textbox', { name: 'coefficient' }).fill('7');
  await bar.getByRole('button', { name: 'Flip bit 3' }).click();
  await expect(page).toHaveURL(/flip-ct=5151/);
  await expect(page.locator('[data-name="v"]')).toContainText('≠');

  await plan.getByRole('button', { name: 'Read bits' }).click();
  await expect(page.getByTestId('boundaries')).toContainText('2,496reads 1833832reads 0−832');
  await page.getByRole('button', { name: 'Finish step' }).click();
  await expect(page.getByTestId('sentence')).toContainText('The tampering inverted 1 bit');
  await expect(page.getByRole('heading', { name: 'Bit 7' })).toBeVisible();
  await expectAccessibleInBothThemes(page);
  await plan.getByRole('button', { name: 'Wipe' }).click();
  await expect(page.getByTestId('verdict')).toContainText('It differs in u₀, u₁, v');
  await bar.getByRole('button', { name: 'Undo flips' }).click();
  await expect(page.getByTestId('verdict')).toContainText('Capsule accepted');
});

test('words, digits and limbs can be inspected from the keyboard', async ({ page }) => {
  // The small operands have a = 3 + 5λ.
  await page.goto('#/step?v=1&image=me-bbear&op=mac&view=limbs&operands=small');
  const inspected = page.getByTestId('inspected');
  await expect(inspected).toContainText('Word 48: standard 0x05000000, aligned 0x00000000');
  await page.getByRole('slider', { name: 'Word of the aligned form' }).press('ArrowRight');
  await expect(inspected).toContainText('Word 49: standard 0x00000000, aligned 0x00000005');
  await expectAccessibleInBothThemes(page);

  await page.getByRole('radio', { name: '312 digits' }).check();
  await page.getByRole('slider', { name: 'Digit' }).press('Home');
  await expect(inspected).toContainText('0000000011 = 3');
  await page.getByRole('radio', { name: '120 limbs' }).check();
  await page.getByRole('slider', { name: 'Limb' }).fill('60');
  await expect(inspected).toContainText(/Limb 60.* = 5$/);
  await expect(page.getByRole('row', { name: '26-bit limbs' })).toContainText('10,800');

  await page.goto('#/step?v=1&image=me-bbear&op=toy&view=limbs');
  await expect(page.getByTestId('operand-origin')).toContainText('A model');
});
