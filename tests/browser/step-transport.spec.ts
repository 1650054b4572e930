import type { Page } from '@playwright/test';
import { openExchange } from './exchange-page';
import { expect, expectAccessible, expectNoSidewaysScroll, recorded, test } from './fixtures';

const stage = (page: Page) => page.getByTestId('stage');
const position = async (page: Page) => Number(await stage(page).getAttribute('data-position'));

async function open(page: Page, query: string) {
  await page.goto(`./#/step?v=1&${query}`);
  await expect(stage(page)).toBeVisible();
}

/** Presses a key and waits for the cursor to move. */
async function press(page: Page, key: string) {
  const before = await position(page);
  await page.keyboard.press(key);
  await expect(stage(page)).not.toHaveAttribute('data-position', String(before));
  return position(page);
}

test('the screen opens playing, and the keys step, zoom and reach both ends', async ({ page }) => {
  await page.goto('./#/step');
  await expect.poll(() => position(page)).toBeGreaterThan(0);
  await page.keyboard.press('Space');
  await expect(page.getByRole('button', { name: 'Play' })).toBeVisible();

  expect(await press(page, 'End')).toBe(recorded('me-bbear').mac.cycles);
  expect(await press(page, 'Home')).toBe(0);
  const first = await press(page, 'ArrowRight');
  const second = await press(page, 'ArrowRight');
  expect(await press(page, 'ArrowLeft')).toBe(first);
  expect(await press(page, 'ArrowDown')).toBeLessThan(second);
  await expect(page.getByRole('combobox', { name: 'Grain' })).toHaveValue('line');
  expect(await press(page, 'ArrowUp')).toBe(second);

  for (let i = 0; i < 10; i++) await page.keyboard.press('+');
  await expect(page.getByText('Instructions', { exact: true })).toBeVisible();
  await page.keyboard.press('?');
  await expect(page.getByText('Run back to the last breakpoint')).toBeVisible();
});

test('dragging the timeline moves through a decapsulation, and the link reopens that moment', async ({
  page,
}) => {
  await open(page, 'image=hs-bbear&op=decaps&seed=x');
  const box = (await page.getByRole('slider', { name: 'Timeline' }).boundingBox())!;
  await page.mouse.move(box.x + 5, box.y + 30);
  await page.mouse.down();
  await page.mouse.move(box.x + 0.75 * box.width, box.y + 30, { steps: 20 });
  await page.mouse.up();
  const { cycles } = recorded('hs-bbear').decaps;
  await expect
    .poll(async () => Math.abs((await position(page)) / cycles - 0.75))
    .toBeLessThan(0.005);

  const [cycle, sentence] = [await position(page), await page.getByTestId('sentence').innerText()];
  await expect(page).toHaveURL(new RegExp(`cycle=${cycle}`));
  await page.reload();
  await expect(stage(page)).toHaveAttribute('data-position', String(cycle));
  await expect(page.getByTestId('sentence')).toHaveText(sentence);
  await expect.poll(() => page.workers().length).toBe(1);
});

test('a click on an Exchange strip opens that moment, and operations follow one another', async ({
  page,
}) => {
  await openExchange(page, 'image=me-bbear-eph&seed=strip');
  await expect(page.getByText('Secrets match')).toBeVisible();
  await page.getByTestId('decaps').locator('.strip .work-arithmetic').first().click();
  await expect(stage(page)).toHaveAttribute('data-view', 'triplemac');
  await expect(page).toHaveURL(/image=me-bbear-eph&seed=strip&op=decaps/);

  await page.getByRole('combobox', { name: 'Grain' }).selectOption('operation');
  await page.getByRole('button', { name: 'Back' }).click();
  await expect(stage(page)).toHaveAttribute('data-position', '0');
  await page.getByRole('button', { name: 'Back' }).click();
  await expect(page.getByRole('combobox', { name: 'What to run' })).toHaveValue('encaps');
});

test('playing at full speed stops at a breakpoint on an algorithm line', async ({ page }) => {
  await open(page, 'op=mac&break-line=37');
  await page.getByRole('combobox', { name: 'Speed' }).selectOption({ label: 'full speed' });
  await page.getByRole('button', { name: 'Play' }).click();
  await expect(page.getByTestId('sentence')).toContainText(/line 37/i);
  await expect(page.getByRole('button', { name: 'Play' })).toBeVisible();
  expect(await position(page)).toBeLessThan(recorded('me-bbear').mac.cycles);
});

test('an operand out of range gets the range, and one in range is run', async ({ page }) => {
  await open(page, 'op=mac&operands=small');
  await page.getByRole('button', { name: 'Operands' }).click();
  const field = page.getByRole('textbox', { name: 'Operand a' });
  await field.fill(`0x2${'0'.repeat(780)}`);
  await expect(page.getByRole('alert')).toContainText(
    'from 0 to 2N − 1, where N = 2^3120 − 2^1560 − 1',
  );
  await field.fill('1 000');
  await expect(page).toHaveURL(/a=1000/);
  await expect(field).toHaveValue('1 000');
  await expect(stage(page)).toBeVisible();
});

test('side by side, HS finishes while ME is still at work', async ({ page }) => {
  await open(page, 'view=compare&cycle=700000');
  await expect(page.getByRole('region', { name: 'HS' })).toContainText('done, right modulo N');
  await expect(page.getByRole('region', { name: 'ME', exact: true })).not.toContainText('done');
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page);
  }
  await page.setViewportSize({ width: 768, height: 1024 });
  await expectNoSidewaysScroll(page);
});

test("the link follows fast playing, and the browser's Back pauses at its moment", async ({
  page,
}) => {
  await open(page, 'op=mac&grain=instruction&cycle=0');
  await page.getByRole('button', { name: 'Limbs' }).click();
  await page.getByRole('combobox', { name: 'Speed' }).selectOption('60');
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await expect(page).toHaveURL(/cycle=[1-9]/);
  await page.goBack();
  await expect(page.getByRole('button', { name: 'Play', exact: true })).toBeVisible();
  await expect(stage(page)).toHaveAttribute('data-position', '0');
});

test('a breakpoint is named only at the moment where it stopped', async ({ page }) => {
  await open(page, 'op=toy&break-line=37');
  await page.getByRole('button', { name: 'Continue' }).click();
  await expect(page.getByTestId('sentence')).toContainText('breakpoint');
  await open(page, 'op=toy&break-line=37&cycle=5');
  await expect(stage(page)).toHaveAttribute('data-position', '5');
  await expect(page.getByTestId('sentence')).not.toContainText('breakpoint');
});

test('the guide leads to the toy model, and a link keeps the chosen panel', async ({ page }) => {
  await open(page, 'op=toy');
  await page.getByRole('button', { name: 'Start here' }).click();
  await page.getByRole('link', { name: "Karatsuba's trick" }).click();
  await expect(page.getByRole('link', { name: 'Race them' })).toBeHidden();
  await page.getByRole('radio', { name: 'Why more RAM' }).check();
  await page.reload();
  await expect(page.getByRole('radio', { name: 'Why more RAM' })).toBeChecked();
});

test("the Protocol view draws the capsule's digits from the first cycle", async ({ page }) => {
  await open(page, 'image=hs-bbear-eph&op=decaps');
  const bars = page.locator('.tile[data-name="B₀"] .bars');
  await expect(bars).toBeVisible();
  await expect(bars).not.toHaveCSS('stroke', 'none');
});

test('it opens on a few controls, and a click or a link brings the rest', async ({ page }) => {
  await open(page, 'op=toy');
  const transport = page.getByRole('region', { name: 'Transport' });
  await expect(transport.getByRole('button')).toHaveText([/Back/, /Play/, /Step/, /More/]);
  await expect(page.getByRole('button', { name: 'Operands' })).toBeHidden();
  await page.getByRole('button', { name: 'More controls' }).click();
  await page.getByRole('button', { name: 'Continue' }).click();
  await expect(page.getByTestId('sentence')).toContainText('No breakpoint was on the way.');
  await page.getByRole('button', { name: 'Fewer controls' }).click();
  await open(page, 'op=toy&a=2&b=3&r=0&panel=star');
  await expect(page.getByRole('button', { name: 'Operands' })).toBeVisible();
  await expect(page.getByTestId('star').locator('dd')).toHaveText([
    '−6',
    '6',
    '59,999,994',
    '59,999,994',
  ]);
});

test('Copy link holds the step that is on the screen, however soon it is pressed', async ({
  page,
}) => {
  await page.clock.install();
  await open(page, 'op=toy&grain=line');
  await page.clock.pauseAt(Date.now() + 60_000);
  const shown = await press(page, 'ArrowRight');
  expect(page.url()).not.toContain(`cycle=${shown}`);
  await page.getByRole('button', { name: 'Copy link' }).dispatchEvent('click');
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toContain(`cycle=${shown}&`);
});

test('a switch takes a click that comes before the link has caught up with a step', async ({
  page,
}) => {
  await page.clock.install();
  await open(page, 'image=hs-bbear&op=toy&grain=line');
  await page.clock.pauseAt(Date.now() + 60_000);
  const shown = await press(page, 'ArrowRight');
  expect(page.url()).not.toContain(`cycle=${shown}`);
  await page.getByRole('radio', { name: 'Why faster' }).check();
  expect(page.url()).toMatch(new RegExp(`cycle=${shown}&.*panel=speed`));
});

test('a step by operation stops at a breakpoint, and a tampered run says how it ends', async ({
  page,
}) => {
  await open(page, 'image=hs-bbear-eph&op=encaps&grain=operation&break-line=19&flip-ct=6403');
  await expect(page.getByTestId('tampered-note')).toBeHidden();
  await press(page, 'ArrowRight');
  await expect(page.getByTestId('sentence')).toContainText('breakpoint on line 19');
  await expect(page).toHaveURL(/op=encaps/);
  await press(page, 'End');
  await page.keyboard.press('ArrowRight');
  const ending = '1 bit of the capsule flipped. Alice and Bob still end with the same secret.';
  await expect(page.getByTestId('tampered-note')).toContainText(ending);
  await page.keyboard.press('p');
  await expect(page.locator('.view-caption')).toContainText(ending);
});

test('Side by side names its images, and keeps the cursor, breakpoints and operands', async ({
  page,
}) => {
  await open(page, 'image=hs-bbear-eph&op=mac&a=12345&cycle=300000&break-line=19');
  await page.getByRole('button', { name: 'Side by side' }).click();
  await expect(stage(page)).toHaveAttribute('data-view', 'compare');
  await expect(page.getByTestId('pair')).toHaveText('One MAC on ME-BBear and HS-BBear');
  expect(Math.abs((await position(page)) - 300_000)).toBeLessThan(10);
  await expect(page.getByTestId('waiting-note')).toContainText('breakpoints in HS-BBear-Eph wait');
  await page.getByRole('button', { name: 'Karatsuba' }).click();
  await expect(page).toHaveURL(/image=hs-bbear-eph.*a=12345.*cycle=3000\d\d.*break-line=19/);
  await expect(page.getByTestId('waiting-note')).toHaveCount(0);
});

test('Back restores HS’s breakpoints after one is set in Side by side', async ({ page }) => {
  await page.goto('./#/step?v=1&image=hs-bbear&op=mac&view=compare&break-line=19&drawer=1');
  await page.getByRole('textbox', { name: /^Source of / }).press('Enter');
  await expect(page).toHaveURL(/break=/);
  await expect(page.getByTestId('waiting-note')).toHaveCount(0);
  await page.goBack();
  await expect(page).toHaveURL(/image=hs-bbear.*break-line=19/);
});

test('Phases does not call a small share 0%', async ({ page }) => {
  await open(page, 'image=x25519&op=keygen&view=phases');
  await expect(page.getByRole('row', { name: 'Wipe the stack' })).toContainText(/\d<1%$/);
});
