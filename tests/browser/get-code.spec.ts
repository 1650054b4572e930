import { strFromU8, unzipSync } from 'fflate';
import { expect, expectAccessible, test } from './fixtures';
import { downloadedBy } from './profile-page';

test('the answer of Trade-offs ends in the code of an image that fits', async ({ page }) => {
  await page.goto('#/tradeoffs?v=1&scheme=any');
  await page.getByRole('combobox', { name: 'Chip' }).selectOption('atmega328p');
  await page.getByRole('button', { name: 'Get this code…' }).click();
  const menu = page.getByRole('group', { name: 'Get this code' });
  const images = menu.getByRole('combobox');
  await expect(images.locator('[value="ml-kem-768"]')).toHaveCount(0);
  await images.selectOption('ml-kem-768-stream');
  await expect(menu).toContainText('begin with mlkem768_stream_ are');
  await expectAccessible(page);

  const zipFrom = async (name: string) =>
    unzipSync(await downloadedBy(page, menu.getByRole('button', { name })));
  const project = await zipFrom('Makefile project');
  expect(strFromU8(project['ml-kem-768-stream/Makefile'])).toContain('MCU = atmega328p');
  expect(await zipFrom('Arduino library')).toHaveProperty(['MicroKem/src/MicroKem.h']);
});
