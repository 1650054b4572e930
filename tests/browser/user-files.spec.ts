import { ml_kem512 } from '@noble/post-quantum/ml-kem.js';
import { generateKeyPairSync } from 'node:crypto';
import { ML_KEM_DER, pem } from '../support/key-files';
import { field, hex, secret } from './exchange-page';
import { expect, publicFile, test } from './fixtures';
import { drop, expectStop, exported, openProfile, pick, respelled } from './profile-page';

test("a seed's file and a pasted record open @noble's capsule, and so does their link", async ({
  page,
}) => {
  const seed = Uint8Array.from({ length: 64 }, (_, i) => i);
  const { cipherText, sharedSecret } = ml_kem512.encapsulate(ml_kem512.keygen(seed).publicKey);
  const ed25519 = generateKeyPairSync('ed25519').privateKey.export({
    type: 'pkcs8',
    format: 'der',
  });
  await page.goto('./#/exchange?v=1&image=ml-kem-512');

  await pick(page, 'Open private key', 'other.der', ed25519);
  await expect(page.getByRole('alert')).toContainText(
    '"other.der" holds a private key for Ed25519',
  );
  await pick(
    page,
    'Open private key',
    'key.pem',
    Buffer.from(pem('PRIVATE KEY', ML_KEM_DER.seed(seed))),
  );
  await expect(field(page, 'private key')).toHaveValue(hex(seed));
  await field(page, 'capsule').fill(
    `count = 0\nct = ${hex(cipherText)}\nss = ${hex(sharedSecret)}`,
  );
  await page.keyboard.press('Enter');
  await expect(secret(page, 'Alice')).toHaveText(hex(sharedSecret));
  await expect(page.getByRole('alert')).toHaveCount(0);
  await page.reload();
  await expect(secret(page, 'Alice')).toHaveText(hex(sharedSecret));
});

test('control characters in names and paths are spelled out, and an SVG stays valid', async ({
  page,
}) => {
  const odd = (text: string) => Buffer.from(`${text}\u202e\x1b\uffff`).toString('latin1');
  const elf = respelled(publicFile('firmware/selftest-hs.elf'), {
    crypto_kem_keypair_derand: odd('keypair'),
    bears_keygen: odd('gen'),
    keccak_f1600: odd('f'),
    threebears: odd('dir'),
  });
  await openProfile(page, 'op=keccak&limit=600000');
  await drop(page, 'odd.elf', elf);
  await expectStop(page, 'At the limit');
  const svg = (await exported(page, 'Flame graph as SVG')).toString();
  expect(svg).toContain('keypair\\u{202e}');
  const parsed = (text: string) =>
    new DOMParser().parseFromString(text, 'image/svg+xml').querySelector('parsererror')
      ?.textContent;
  expect(await page.evaluate(parsed, svg)).toBeUndefined();

  await page.getByRole('button', { name: /^at cycle/ }).click();
  const drawer = page.getByTestId('machine');
  await expect(drawer).toContainText('gen\\u{202e}\\u{1b}');
  for (const pane of ['Code', 'Memory']) {
    await drawer.getByRole('radio', { name: pane }).check();
    const markup = await page.locator('body').innerHTML();
    expect(markup.replace(/ value="[^"]*"/g, '').match(/.{0,80}(\u202e|[^\P{Cc}\s])/gu)).toBeNull();
  }
});
