import { glossaryEntries } from '../../web/ui/lessons/glossary';
import { expect, expectAccessible, expectNoSidewaysScroll, test } from './fixtures';

test.use({ viewport: { width: 375, height: 667 } });

test('the glossary has every hover term, a search, and a link to each', async ({ page }) => {
  await page.goto('#/lessons?v=1&seed=7b');
  await page.getByRole('link', { name: 'Glossary' }).click();
  await expect(page.locator('.glossary dd').first()).toBeVisible();
  const meanings = await page.locator('.glossary dd').allTextContents();
  expect(meanings).toEqual(
    glossaryEntries().map(({ meaning }): unknown => expect.stringContaining(meaning)),
  );
  const links = await page
    .locator('.glossary dt a')
    .evaluateAll((all) => all.map((link) => link.getAttribute('href')));
  expect(new Set(links).size).toBe(meanings.length);

  await page.getByLabel('Search').pressSequentially('<b>(');
  await expect(page.getByRole('search')).toContainText('No term');
  await page.getByLabel('Search').fill('STACK');
  await expect(page).toHaveURL(/lesson=glossary&find=STACK&seed=7b$/);
  await expect(page.locator('.glossary dt')).toContainText(['Stack', 'Call stack', 'Frame']);
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Frame', exact: true }).click();
  await page.locator('.lesson-page h1 a').click();
  await expect(page).toHaveURL(/lessons\?v=1&seed=7b$/);

  await page.goto('#/lessons?v=1&lesson=glossary&term=syndrome');
  await expect(page.getByRole('link', { name: 'Syndrome' })).toBeFocused();
  await expect(page.getByRole('link', { name: 'Syndrome' })).toBeInViewport();
  await expectNoSidewaysScroll(page);
  await page.goto('#/lessons?v=1&lesson=glossary&term=porridge');
  await expect(page.locator('.problem')).toContainText('no term "porridge"');
});

test('the plans add up, and lead to a sheet and a key with the same seed', async ({ page }) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.goto('#/lessons?v=1&lesson=teaching&seed=7b');
  await expect(page.locator('.lesson-plan tbody tr:last-child th')).toHaveText([/–45$/, /–90$/]);
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);

  await page.getByRole('link', { name: 'the exercises', exact: true }).click();
  await expect(page.locator('.worksheet')).toContainText('“7b”');
  await expect(page.locator('.worksheet')).not.toContainText('Answer:');
  const questions = await page.locator('.worksheet :is(section, li) > p').allTextContents();

  await page.getByRole('link', { name: 'The answer key' }).click();
  await expect(page.locator('.worksheet-working').first()).toContainText('Answer:');
  await expect(page.locator('.worksheet :is(section, li) > p')).toHaveText(questions);
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);

  await page.emulateMedia({ media: 'print' });
  await expect(page.locator(':is(button, input, nav):visible')).toHaveCount(0);
  await expect(page.locator('body')).toHaveCSS('color', 'rgb(0, 0, 0)');
});
