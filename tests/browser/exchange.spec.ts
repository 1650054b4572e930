import {
  cycles,
  expectedExchange,
  expectSecrets,
  field,
  hex,
  openExchange,
  secret,
  verdict,
} from './exchange-page';
import { expect, recorded, test } from './fixtures';

test('the landing page runs an exchange by itself', async ({ page }) => {
  await page.goto('./');
  await expect(page.getByText('This is for study, not for protecting data.')).toBeInViewport();
  await expectSecrets(page, expectedExchange('goldilocks').ss);
  await expect(page.getByText('Secrets match')).toBeInViewport();
  await expect(page.getByRole('region', { name: 'WASM host' }).getByText('✓ same')).toHaveCount(3);
  for (const op of ['keygen', 'encaps', 'decaps']) {
    await expect(cycles(page, op)).toHaveText(
      recorded('hs-bbear')[op].cycles.toLocaleString('en-US'),
    );
  }
  // 25 permutations and 4 MACs, as the specification counts them.
  await expect(page.getByTestId('keygen').locator('.strip .work-hashing')).toHaveCount(25);
  await expect(page.getByTestId('keygen').locator('.strip .work-arithmetic')).toHaveCount(4);
});

test('the switches and the seed go into the link, which reopens the same run', async ({ page }) => {
  const seed = '<b>émile</b> & co #1';
  await openExchange(page);
  await page.getByRole('radio', { name: 'ME' }).check();
  await page.getByRole('radio', { name: 'CPA' }).check();
  await field(page, 'Seed').fill(seed);
  await expectSecrets(page, expectedExchange(seed, false).ss);
  expect(page.url()).toContain('image=me-bbear-eph');

  await page.reload();
  await expect(field(page, 'Seed')).toHaveValue(seed);
  await expectSecrets(page, expectedExchange(seed, false).ss);
  await page.goBack();
  await expect(page.getByRole('radio', { name: 'CCA' })).toBeChecked();
});

test('typing in the middle of the seed keeps the cursor there', async ({ page }) => {
  await openExchange(page, 'image=fast-bbear&seed=ad');
  await field(page, 'Seed').press('Home');
  await page.keyboard.press('ArrowRight');
  await page.keyboard.type('bc');
  await expect(field(page, 'Seed')).toHaveValue('abcd');
  await page.keyboard.press('Enter');
  await expectSecrets(page, expectedExchange('abcd').ss);
});

test('fresh randomness becomes a seed', async ({ page }) => {
  await openExchange(page, 'image=fast-bbear');
  await page.getByRole('button', { name: 'Random', exact: true }).click();
  await expect(field(page, 'Seed')).toHaveValue(/^[0-9a-f]{64}$/);
  await expectSecrets(page, expectedExchange(await field(page, 'Seed').inputValue()).ss);
});

test('a paced run can be paused, resumed, cancelled and run again', async ({ page }) => {
  await openExchange(page, 'image=fast-bbear&pace=chip&clock=0.1');
  await expect(cycles(page, 'keygen')).not.toHaveText('0');
  await page.getByRole('button', { name: 'Pause' }).click();
  await expect(verdict(page)).toContainText('Paused');
  await page.waitForTimeout(500);
  const atPause = await cycles(page, 'keygen').innerText();
  await page.waitForTimeout(500);
  expect(await cycles(page, 'keygen').innerText()).toBe(atPause);

  await page.getByRole('button', { name: 'Resume' }).click();
  await expect(cycles(page, 'keygen')).not.toHaveText(atPause);
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(verdict(page)).toContainText('Cancelled');
  await expect(page.locator('.stage')).not.toContainText(/waiting|not yet/);
  await expect.poll(() => page.workers().length).toBe(0);

  await page.getByRole('checkbox', { name: 'Real pace' }).uncheck();
  await page.getByRole('button', { name: 'Run again' }).click();
  await expectSecrets(page, expectedExchange('goldilocks').ss);
  await expect.poll(() => page.workers().length).toBe(0);
});

test('under CPA, two sure errors are corrected and three break the secret', async ({ page }) => {
  await openExchange(page, 'image=hs-bbear-eph');
  for (const [button, headline] of [
    ['1 sure error', '1 error corrected'],
    ['2 sure errors', '2 errors corrected'],
    ['3 sure errors', 'The secret is broken'],
    ['Undo flips', 'Both chips hold the same secret'],
  ]) {
    await page.getByRole('button', { name: button }).click();
    await expect(verdict(page)).toContainText(headline);
  }
  await page.getByRole('textbox', { name: 'byte' }).fill('780');
  await page.getByRole('button', { name: 'Flip bit 0' }).click();
  await expect(verdict(page)).toContainText('The change did no harm');
  await expect(page.getByText('Flipped: bit 0 of nibble 0 in the capsule')).toBeVisible();
});

test('under CCA, a bit clicked on the wire is rejected, in the same cycles', async ({ page }) => {
  await openExchange(page);
  const { model, sk, ct, ss } = expectedExchange('goldilocks');
  await expectSecrets(page, ss);
  const accepted = await cycles(page, 'decaps').innerText();
  await page.getByRole('img', { name: 'The bits of the capsule' }).click();
  await expect(verdict(page)).toContainText('Alice rejected the capsule');

  const bit = Number(/flip-ct=(\d+)/.exec(page.url())![1]);
  ct[bit >> 3] ^= 1 << (bit & 7);
  await expect(secret(page, 'Alice')).toHaveText(hex(model.decaps(sk, ct)!));
  await expect(cycles(page, 'decaps')).toHaveText(accepted);
});

test('keys and capsules can be copied, and pasted in any common spelling', async ({ page }) => {
  await openExchange(page, 'image=fast-bbear');
  const ours = expectedExchange('goldilocks');
  await expectSecrets(page, ours.ss);
  await page.getByRole('button', { name: 'Copy public key' }).click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(hex(ours.pk));
  await page.getByRole('button', { name: "Copy Bob's secret" }).click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(hex(ours.ss));

  const theirs = expectedExchange('someone else');
  const asArray = hex(theirs.sk).toUpperCase().replace(/../g, '0x$&, ');
  await field(page, 'private key').fill(asArray);
  await field(page, 'capsule').fill(hex(theirs.ct).replace(/.{63}/g, '$&\n'));
  await page.keyboard.press('Enter');
  await expect(secret(page, 'Alice')).toHaveText(hex(theirs.ss));
  await expect(field(page, 'private key')).toHaveValue(hex(theirs.sk));

  await page.reload();
  await expect(secret(page, 'Alice')).toHaveText(hex(theirs.ss));
  await page.getByRole('button', { name: 'Reset private key' }).click();
  await page.getByRole('button', { name: 'Reset capsule' }).click();
  await expectSecrets(page, ours.ss);
});

test("the paper's tables and chart fill with measured figures", async ({ page }) => {
  await page.goto('./');
  await expect(page.getByTestId('paper-status')).toContainText('Measured just now');
  const { cycles: measured } = recorded('me-bbear').mac;
  const cell = page.getByRole('group', { name: 'Cycles' }).getByRole('cell').first();
  await expect(cell).toContainText(measured.toLocaleString('en-US'));
  await expect(cell).toContainText('1,033,728');
  await expect(cell).toContainText(`${Math.abs(measured / 10_337.28 - 100).toFixed(1)}%`);

  const chart = page.getByRole('group', { name: 'Chart', exact: true });
  await chart.scrollIntoViewIfNeeded();
  await expect(chart.locator('.bars .point')).toHaveCount(32);
  await page.getByRole('radio', { name: 'Code size' }).check();
  await expect(chart.locator('.bars .point')).toHaveCount(40);
});

test('the known-answer tests pass on the host and on the chip', async ({ page }) => {
  await openExchange(page);
  await page.getByRole('button', { name: 'Run the known-answer tests' }).click();
  await expect(page.getByText('✓ Passed')).toHaveCount(2);
  const published = 'b8442ffaad8e74c6ebfd75d02e13f8db017a7a6dd8458f5d1a5011de6057d775';
  await expect(page.getByText(published)).toHaveCount(2);
});
