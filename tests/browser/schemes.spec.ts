import { ml_kem512 } from '@noble/post-quantum/ml-kem.js';
import { createHash } from 'node:crypto';
import { expectedExchange, expectSecrets, field, openExchange, verdict } from './exchange-page';
import { expect, expectAccessible, expectNoSidewaysScroll, test } from './fixtures';

const fromSeed = (label: string, outputLength: number) =>
  createHash('shake256', { outputLength }).update(`${label}:goldilocks`).digest();

test('a rival has its own exchange, and a key that fails its check ends it', async ({ page }) => {
  await openExchange(page, 'flip-ct=7000');
  await page.getByRole('combobox', { name: 'Image' }).selectOption('ml-kem-512');
  const { publicKey } = ml_kem512.keygen(fromSeed('keygen', 64));
  await expectSecrets(page, ml_kem512.encapsulate(publicKey, fromSeed('encaps', 32)).sharedSecret);
  await expect(page.getByRole('heading', { name: 'Beside the paper' })).toHaveCount(0);
  await expect(page.getByRole('link', { name: 'Download ml-kem' })).toHaveAttribute(
    'href',
    'firmware/ml-kem-512.elf',
  );

  await field(page, 'public key').fill('ff'.repeat(800));
  await expect(verdict(page)).toContainText('Encapsulation refused its input');
  await expect(page.getByText('also returns −1')).toBeVisible();
  await expect(page.getByTestId('decaps')).toContainText('not run');

  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['x'], 'x.elf'));
    return transfer;
  });
  await page.dispatchEvent('main', 'drop', { dataTransfer });
  await expect(page.getByText('This screen takes no files')).toBeVisible();
});

test('Low-RAM keeps the key in EEPROM, and shows the write time apart', async ({ page }) => {
  await openExchange(page, 'image=hs-bbear-eph');
  await page.getByRole('radio', { name: 'Low-RAM' }).check();
  await expect(page.getByTestId('encaps')).toContainText('2.73 s to store the key');
  await expectSecrets(page, expectedExchange('goldilocks', false).ss);
});

test("an image without the paper's kernels steps by phase, and offers one with them", async ({
  page,
}) => {
  await page.goto('./#/step?v=1&image=fast-bbear-eph&op=decaps&view=phases');
  await page.getByRole('button', { name: 'Multiply by noise' }).click();
  await expect(page.getByTestId('sentence')).toContainText('Multiply by noise: call 1 of');
  await expectAccessible(page);
  await expectNoSidewaysScroll(page);
  await page.goto('./#/step?v=1&image=rlizard-ct&op=keccak&view=phases');
  await page.getByRole('link', { name: 'Protocol on ME-BBear' }).click();
  await expect(page.getByTestId('stage')).toHaveAttribute('data-view', 'protocol');
});

test('streaming ML-KEM runs on an Uno, and says what its figures leave out', async ({ page }) => {
  await page.goto('./#/exchange?v=1&image=ml-kem-512-stream');
  const { publicKey } = ml_kem512.keygen(fromSeed('keygen', 64));
  await expectSecrets(page, ml_kem512.encapsulate(publicKey, fromSeed('encaps', 32)).sharedSecret);
  // 25 calls write 32 bytes each. By the instruction timings, each takes 6 cycles a byte and 6 more.
  await expect(page.getByTestId('keygen')).toContainText('4,950 of them in callbacks');

  await page.goto('./#/profile?v=1&image=ml-kem-512-stream&op=keygen');
  await expect(page.getByTestId('callbacks')).toHaveText('4,950');

  await page.goto('./#/tradeoffs?v=1&chip=atmega328p&scheme=ml-kem-768,ml-kem-768-stream');
  await expect(page.getByRole('group', { name: 'What fits' })).toContainText(
    /1 of 2 fits.*ML-KEM-768 streaming.*messages outside RAM/,
  );
});
