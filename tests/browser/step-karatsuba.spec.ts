import type { Page } from '@playwright/test';
import { expect, expectAccessible, test } from './fixtures';

async function open(page: Page, query: string) {
  await page.goto(`./#/step?v=1&image=hs-bbear&view=karatsuba&${query}`);
  await expect(page.getByTestId('karatsuba')).toBeVisible();
}

const node = (page: Page, name: string) => page.getByRole('button', { name: `${name}:` });

async function expectFits(page: Page) {
  const stage = page.getByTestId('stage');
  expect(await stage.evaluate((box) => box.scrollHeight - box.clientHeight)).toBe(0);
}

test('the tree seeks by click and by key, down to a word product and on to the result', async ({
  page,
}) => {
  await open(page, 'op=mac&cycle=1&grain=word-product');
  await node(page, 'Level 2, node 5 of 9').click();
  await expect(page.getByTestId('focus')).toHaveText('Level 2, node 5 of 9');
  await expect(node(page, 'Level 1, node 1 of 3')).toHaveAccessibleName(/done/);
  await expectFits(page);

  // After a click the arrows still step.
  await page.keyboard.press('ArrowRight');
  await expect(page.getByTestId('sentence')).toContainText(
    'Leaf 13 of 27 adds word 0 of a times word 0 of b',
  );

  await node(page, 'The MAC').focus();
  for (const key of ['ArrowDown', 'ArrowRight', 'ArrowRight', 'Enter'])
    await page.keyboard.press(key);
  await expect(page.getByTestId('focus')).toHaveText('Level 1, node 3 of 3');

  await page.keyboard.press('End');
  await expect(page.getByTestId('karatsuba')).toContainText('The result is right');
  await expect(page.getByTestId('word-products')).toContainText('4,188 of 4,188');
  await expect(page.getByTestId('agreement')).toContainText('✓ Chip = model');
});

test('the toy is labelled, shows its numbers, and stops at a breakpoint', async ({ page }) => {
  await open(page, 'op=toy&cycle=1');
  const view = page.getByTestId('karatsuba');
  await expect(page.getByTestId('agreement')).toContainText('Toy model');
  await page.getByRole('button', { name: 'Breakpoint on line 7' }).click();
  await page.keyboard.press('c');
  await expect(view.getByRole('listitem').nth(6)).toHaveAttribute('aria-current', 'step');
  await expect(view).toContainText(String(3394305n * 5566309n));
  await expect(view).not.toContainText('cycles');
  await expectFits(page);
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(`each panel fits and is accessible in the ${colorScheme} theme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await open(page, `op=mac&cycle=${colorScheme === 'light' ? 300_000 : 189_000}`);
    for (const [name, text] of [
      ['Why faster', '58% of ME’s word products'],
      ['Why more RAM', '808 bytes'],
      ['This step', 'overhead'],
    ]) {
      await page.getByRole('radio', { name }).check();
      await expect(page.getByTestId('karatsuba')).toContainText(text);
      await expectFits(page);
      await expectAccessible(page);
    }
  });
}
