import type { Page } from '@playwright/test';
import { expect, expectAccessible, expectNoSidewaysScroll, test } from './fixtures';

async function open(page: Page, query: string) {
  await page.goto(`./#/step?v=1&image=me-bbear&view=triplemac&${query}`);
  await expect(page.getByRole('region', { name: 'Accumulators' })).toBeVisible();
}

const choose = (page: Page, panel: string) => page.getByRole('radio', { name: panel }).check();

test('goes from a column of the rhombus down to one MUL on the chip', async ({ page }) => {
  const sentence = page.getByTestId('sentence');
  await open(page, 'op=mac');
  await page.locator('[data-column="69"]').click();
  await expect(sentence).toContainText('Column 20 starts');
  await expect(page.getByTestId('z0')).toContainText('on the stack');

  await choose(page, 'Byte products');
  await page.getByRole('button', { name: 'Go to a word product' }).click();
  await expect(sentence).toContainText('This step adds A[49] × B[20]');
  await expect(page.getByTestId('z0')).toContainText('in registers r10–r2');
  await page.getByRole('button', { name: /^7 [0-9a-f]{4}$/ }).click();
  await expect(sentence).toContainText('MUL makes byte product 7 of 16');
  await expect(page.getByTestId('agreement')).toHaveText('✓ Chip = model');
  await expectAccessible(page);

  await page.getByRole('slider', { name: 'Go to a column' }).press('ArrowRight');
  await expect(sentence).toContainText('Column 21 starts');
});

test('the toy ends right, and wrong with the misprint', async ({ page }) => {
  const lambda = 10n ** 7n;
  const product =
    (31415926535897n * 27182818284590n * (lambda - 1n)) % (lambda ** 2n - lambda - 1n);
  const verdict = page.getByTestId('verdict');
  await open(page, 'op=toy&cycle=9999');
  await expect(verdict).toContainText('Equal');
  await page.getByRole('button', { name: 'More controls' }).click();
  await page.getByRole('checkbox', { name: /Line 37/ }).check();
  await expect(page.getByRole('region', { name: 'Algorithm 1' })).toContainText(
    'Z0 ← 10·Z0 + R3 / 10 misprint',
  );
  await expect(verdict).toContainText('Wrong');
  await expect(verdict).toContainText(product.toLocaleString('en-US'));
  await expectAccessible(page);
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(`every panel fits a projector, and is accessible in the ${colorScheme} theme`, async ({
    page,
  }) => {
    await page.setViewportSize({ width: 1280, height: 720 });
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await open(page, 'op=mac&cycle=330000');
    await expectAccessible(page);
    for (const panel of ['Three parts', 'This column', 'Why no Z3?', 'Byte products']) {
      await choose(page, panel);
      const overflowing = await page
        .locator('.tm-frame, .triple-mac .card')
        .evaluateAll((boxes) =>
          boxes
            .filter(
              (box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth,
            )
            .map((box) => box.className),
        );
      expect(overflowing, panel).toEqual([]);
    }
    await expectNoSidewaysScroll(page);
  });
}

test('a column’s exact figures add up', async ({ page }) => {
  await page.goto('./#/step?v=1&op=mac&cycle=400000');
  await expect(page.getByTestId('stage')).toBeVisible();
  await page.keyboard.press('ArrowRight');
  await expect(page.getByTestId('sentence')).toContainText('is summed');
  for (const z of ['Z0', 'Z1', 'Z2']) {
    await page.getByRole('button', { name: `${z} exactly` }).click();
    const cells = await page.getByTestId('exact-sum').locator('th[scope=row] + td').allInnerTexts();
    const [total, ...terms] = cells
      .map((text) => BigInt(text.replace('−', '-').replaceAll(',', '')))
      .reverse();
    expect(terms.reduce((sum, term) => sum + term)).toBe(total);
    expect(total ** 2n).toBeGreaterThan(2n ** 100n);
    await page.getByRole('button', { name: 'Back to all three' }).click();
  }
});
