import { expectedExchange, expectSecrets, field, openExchange } from './exchange-page';
import { expect, publicFile, test } from './fixtures';

const DEFAULT_SECRET = expectedExchange('goldilocks').ss;

test('bad hex gets a message, and stays as typed while other things change', async ({ page }) => {
  await openExchange(page);
  await field(page, 'capsule').fill('12 34 5z');
  await expect(page.getByRole('alert')).toHaveText(
    'The capsule is not hex: it has "z" after 5 digits.',
  );
  await field(page, 'capsule').fill('12 34 56');
  await expect(page.getByRole('alert')).toHaveText(
    'The capsule must be 917 bytes, but has 3 bytes.',
  );
  await page.getByRole('radio', { name: 'ME' }).check();
  await expectSecrets(page, DEFAULT_SECRET);
  await expect(field(page, 'capsule')).toHaveValue('12 34 56');
});

test('an overlong seed is refused with the limit', async ({ page }) => {
  await openExchange(page);
  await field(page, 'Seed').fill('x'.repeat(257));
  await expect(page.getByRole('alert')).toContainText('the limit is 256 characters');
  await expect(field(page, 'Seed')).toHaveValue('x'.repeat(257));
});

const BROKEN_LINKS = [
  ['#/nowhere', 'there is no screen "nowhere"'],
  ['#/exchange?v=9', 'from a newer release'],
  ['#/exchange?v=1&image=<img src=x>', 'There is no image "<img src=x>"'],
  ['#/exchange?v=1&ct=abcd', 'The capsule must be 917 bytes, but has 2 bytes'],
  ['#/exchange?v=1&flip-ct=7336', '"7336" is not a whole number from 0 to 7,335'],
  ['#/exchange?v=1&clock=%E0%A4%A', 'is not a number from 0.1 to 100'],
];

test('each broken link is explained, and the page works', async ({ page }) => {
  for (const [hash, message] of BROKEN_LINKS) {
    await page.goto(`./${hash}`);
    await expect(page.getByRole('alert'), hash).toContainText(message);
    await expectSecrets(page, DEFAULT_SECRET);
  }
});

/** The quickest exchange, for tests that only need to see one finish. */
const QUICK = 'image=fast-bbear-eph&seed=kept';
const QUICK_SECRET = expectedExchange('kept', false).ss;

const elf = publicFile('firmware/fast-bbear-eph.elf');
for (const [what, path, response, message] of [
  [
    'a missing image',
    'firmware/fast-bbear-eph.elf',
    { status: 404 },
    'fast-bbear-eph.elf: it is missing',
  ],
  [
    'a page in place of an image',
    'firmware/fast-bbear-eph.elf',
    { contentType: 'text/html', body: '<p>' },
    'sent a web page',
  ],
  [
    'a truncated image',
    'firmware/fast-bbear-eph.elf',
    { body: elf.subarray(0, 20_000) },
    'fast-bbear-eph.elf is truncated',
  ],
  [
    'a truncated host build',
    'host/babybear-ephem.wasm',
    { body: Buffer.from('\0asm') },
    'babybear-ephem.wasm is truncated',
  ],
  [
    'a truncated manifest',
    'firmware/manifest.json',
    { body: '{"images": [' },
    'manifest.json is truncated',
  ],
  ['a missing worker', 'assets/main.worker*', { status: 404 }, 'worker could not start'],
] as const) {
  test(`${what} is named, and trying again recovers`, async ({ page, context }) => {
    await context.route(`**/${path}`, (route) => route.fulfill(response));
    await page.goto(`./#/exchange?v=1&${QUICK}`);
    await expect(page.getByRole('alert').first()).toContainText(message);
    await context.unrouteAll();
    await page.getByRole('button', { name: 'Try again' }).first().click();
    await expectSecrets(page, QUICK_SECRET);
  });
}

for (const [what, sabotage, message] of [
  [
    'throws',
    `setTimeout(() => { throw new Error('out of memory'); })`,
    /worker crashed: .*out of memory/,
  ],
  ['dies in silence', 'setTimeout(() => self.close())', /worker stopped answering/],
] as const) {
  test(`a worker that ${what} is reported, and the page recovers`, async ({ page }) => {
    await openExchange(page, `${QUICK}&pace=chip&clock=0.1`);
    await expect.poll(() => page.workers().length).toBe(1);
    await page.workers()[0].evaluate(sabotage);
    await expect(page.getByRole('alert')).toContainText(message);
    await page.getByRole('checkbox', { name: 'Real pace' }).uncheck();
    await page.getByRole('button', { name: 'Try again' }).click();
    await expectSecrets(page, QUICK_SECRET);
  });
}
