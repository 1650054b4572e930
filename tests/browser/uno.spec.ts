import { shake256 } from '@noble/hashes/sha3.js';
import { ml_kem768 } from '@noble/post-quantum/ml-kem.js';
import type { Page } from '@playwright/test';
import { toHex } from '../../web/core/base/bytes';
import { bytesFromSeed, encapsCoins } from '../../web/core/run/kem/seed';
import { schemeNamed } from '../../web/core/schemes/schemes';
import { modelStart } from '../support/generator-model';
import { expect, expectAccessible, expectNoSidewaysScroll, test } from './fixtures';

const uno = (page: Page) => page.getByRole('region', { name: 'On an Arduino Uno' });

function expectedFor(seed: string) {
  const seeded = modelStart(new Uint8Array(80), bytesFromSeed(seed, 'board', 32))!;
  const { publicKey } = ml_kem768.keygen(modelStart(seeded.region)!.draw(64));
  const coins = encapsCoins(schemeNamed('ml-kem-768'), seed);
  const { cipherText, sharedSecret } = ml_kem768.encapsulate(publicKey, coins);
  const hash = shake256(Uint8Array.of(...Buffer.from('confirm'), ...sharedSecret), { dkLen: 32 });
  return { secret: toHex(sharedSecret), fromPc: toHex(cipherText) + toHex(hash.subarray(16)) };
}

test('the Uno loads when asked for, and shows its secret, its bytes and its time', async ({
  page,
}) => {
  const fetched: string[] = [];
  page.on('request', (request) => fetched.push(request.url()));
  await page.goto('./#/exchange?v=1&seed=porridge');
  await expect(uno(page)).toBeVisible();
  expect(fetched.filter((url) => /uno/i.test(url))).toEqual([]);
  await page.getByRole('button', { name: 'Show the Uno' }).click();
  expect(page.url()).toContain('uno=1');

  const { secret, fromPc } = expectedFor('porridge');
  await expect(uno(page).getByText(secret)).toHaveCount(2);
  await expect(uno(page).getByText('✓ The Uno and the PC agree')).toBeInViewport();
  const sent = uno(page).getByRole('row').filter({ hasText: 'Uno ← PC' }).locator('code');
  expect((await sent.allTextContents()).join('').replaceAll(' ', '')).toBe(`“start”${fromPc}`);

  const cells = uno(page).getByRole('row', { name: 'From reset to secret' }).getByRole('cell');
  const [out, into, computing, line, eeprom, all] = (await cells.allTextContents()).map((text) =>
    Number(text.replace(/[^\d.]/g, '')),
  );
  // The greeting, 37 pieces of key, 34 requests, the confirmation and the status.
  expect([out, into]).toEqual([21 + 37 * 34 + 34 * 2 + 20 + 12, 5 + 1088 + 16]);
  // By the data sheet, a byte takes 10 bits of 136 cycles, and an EEPROM write 3.4 ms.
  expect(Math.abs(line - ((out + into) * 1360) / 16_000)).toBeLessThan(3);
  expect(eeprom).toBe(80 * 3.4);
  expect(Math.abs(computing + line + eeprom - all)).toBeLessThan(2);
  await expectAccessible(page);
});

test('a link opens the Uno on a phone, and a missing sketch is named', async ({
  page,
  context,
}) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await context.route('**/uno-decapsulate.elf', (route) => route.fulfill({ status: 404 }));
  await page.goto('./#/exchange?v=1&seed=goldilocks&uno=1');
  await expect(uno(page).getByRole('alert')).toContainText('uno-decapsulate.elf');
  await context.unrouteAll();
  await uno(page).getByRole('button', { name: 'Try again' }).click();
  await expect(uno(page).getByText(expectedFor('goldilocks').secret).first()).toBeInViewport();
  await expectNoSidewaysScroll(page);
});
