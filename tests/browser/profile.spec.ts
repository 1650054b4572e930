import type { Page } from '@playwright/test';
import {
  expect,
  expectAccessible,
  expectNoSidewaysScroll,
  publicFile,
  recorded,
  test,
} from './fixtures';
import {
  count,
  downloadedBy,
  drop,
  expectStop,
  exported,
  numberIn,
  openProfile,
  pick,
  respelled,
} from './profile-page';

const HS = recorded('hs-bbear');
const chart = (page: Page, name: string) => page.getByRole('slider', { name });
const uart = (page: Page) => page.getByRole('group', { name: 'UART output' });

test('it opens on key generation, and the charts zoom together and open the drawer', async ({
  page,
}) => {
  await openProfile(page);
  await expect(page.getByTestId('cycles')).toHaveText(count(HS.keygen.cycles));
  await expect(page.getByTestId('stack')).toHaveText(`${count(HS.keygen.stackBytes)} B`);
  await expect(page.getByRole('region', { name: 'Charts' })).toBeInViewport({ ratio: 1 });
  const frames = await page.getByRole('list', { name: 'Frames at the peak' }).innerText();
  const sizes = [...frames.matchAll(/([\d,]+) B/g)].map(([, size]) => size.replace(',', ''));
  expect(sizes.reduce((sum, size) => sum + Number(size), 0)).toBe(HS.keygen.stackBytes);

  const table = page.getByRole('table', { name: 'Cycles by function' });
  await table.getByRole('button', { name: 'Total cycles' }).click();
  await expect(table.getByRole('rowheader').first()).toHaveText('crypto_kem_keypair_derand');

  await chart(page, 'Flame graph').scrollIntoViewIfNeeded();
  await expect(chart(page, 'Flame graph')).not.toContainText('keccak_theta');
  const { x, y } = (await chart(page, 'Stack depth').boundingBox())!;
  await page.mouse.move(x + 130, y + 50);
  await page.mouse.down();
  await page.mouse.move(x + 138, y + 50);
  await page.mouse.up();
  await expect(page).toHaveURL(/zoom=/);
  const [from, to] = /zoom=(\d+)-(\d+)/.exec(page.url())!.slice(1).map(Number);
  await expect(chart(page, 'Flame graph')).toContainText('keccak_f1600');

  await chart(page, 'SRAM map').click();
  await expect(page.getByTestId('machine')).toBeVisible();
  const cycle = await numberIn(page.getByTestId('position'));
  expect(cycle).toBeGreaterThan(from);
  expect(cycle).toBeLessThan(to);
  await expect(
    page
      .getByRole('region', { name: 'Machine drawer' })
      .getByRole('link', { name: 'Step through' }),
  ).toHaveAttribute('href', new RegExp(`^#/step.*hs-bbear.*op=keygen&cycle=${cycle}$`));
});

test('the keyboard opens a cycle, steps both ways and runs to a breakpoint', async ({ page }) => {
  await openProfile(page, 'op=keccak');
  const position = page.getByTestId('position');
  await chart(page, 'Stack depth').focus();
  await page.keyboard.press('PageDown');
  await page.keyboard.press('Enter');
  await expect(page.getByTestId('machine')).toBeVisible();
  const start = await numberIn(position);
  expect(Math.abs(start - HS.keccak.cycles / 10)).toBeLessThan(5);
  await page.keyboard.press('ArrowRight');
  await expect.poll(() => numberIn(position)).toBeGreaterThan(start);
  await page.keyboard.press('ArrowLeft');
  await expect(position).toHaveText(count(start));

  // The state is the only buffer, so it starts at the bottom of SRAM.
  await page.goto(`./#/profile?op=keccak&cycle=${start}&watch=256`);
  await expect(page.getByRole('radio', { name: 'Breakpoints (1)' })).toBeVisible();
  await page.getByRole('button', { name: 'Continue' }).click();
  await expect(page.getByTestId('sentence')).toContainText('writes the watched byte');
  expect(await numberIn(position)).toBeGreaterThan(start);
  await page.keyboard.press('Escape');
  await expect(position).toBeHidden();

  await page.getByRole('radio', { name: 'Merged' }).check();
  await page.getByRole('application').press('ArrowDown');
  await expect(page.getByText(/of the run, in 24 calls/)).toBeVisible();
});

test('the self-test is offered as a file, and its HEX runs on past a raised limit', async ({
  page,
}) => {
  await openProfile(page, 'example=selftest-hs&limit=400000', 'At the limit');
  await expect(page.getByText('It has been run in simulators only.')).toBeVisible();
  const hex = await downloadedBy(page, page.getByRole('link', { name: 'HEX' }));

  const sent: string[] = [];
  page.context().on('request', (request) => request.postData() && sent.push(request.url()));
  await drop(page, 'board.hex', hex);
  await page.getByRole('button', { name: 'ATmega1284', exact: true }).click();
  await expect(page.getByTestId('static')).toHaveText('1,871 B'); // as avr-size gives it for the ELF
  await expectStop(page, 'At the limit');
  await expect(uart(page)).toContainText('ThreeBears self-test');
  await page.getByRole('button', { name: 'Raise it' }).dblclick();
  await expect(page.getByTestId('cycles')).toHaveText(/^800,00\d$/);
  await page.getByRole('textbox', { name: 'Limit' }).fill('6,500,000');
  await page.keyboard.press('Enter');
  await expect(uart(page)).toContainText(`keygen: ok, ${HS.keygen.cycles} cycles`);
  expect(sent).toEqual([]);
});

test('static RAM that a HEX file does not show is left out of its comparison', async ({ page }) => {
  await openProfile(page, 'op=keccak&limit=50000&tab=compare&vs-image=me-bbear&vs-op=keccak', '');
  await expect(page.getByTestId('change in Static RAM')).toBeVisible();
  // One jump to itself, with no start-up code.
  await drop(page, 'mine.hex', Buffer.from(':02000000FFCF30\n:00000001FF\n'));
  await page.getByRole('button', { name: 'ATmega1284', exact: true }).click();
  await expect(page.getByTestId('static')).toHaveText('unknown');
  await expect(page.getByTestId('change in Flash')).toBeVisible();
  await expect(page.getByTestId('change in Static RAM')).toHaveCount(0);
});

test('a run that never ends can be cancelled, and keeps its profile', async ({ page }) => {
  await openProfile(page, 'op=keccak&limit=1000000000000');
  // nop; rjmp back to it
  await drop(page, 'loop.hex', ':040000000000FECF2F\n:00000001FF\n');
  await expect(page.getByRole('button', { name: 'ATmega328P' })).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(page.getByTestId('flash')).toHaveText('4 B');
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expectStop(page, 'Cancelled');
  const stoppedAt = await numberIn(page.getByTestId('cycles'));
  await page.getByRole('button', { name: 'Go on' }).click();
  await expect.poll(() => numberIn(page.getByTestId('cycles'))).toBeGreaterThan(stoppedAt);
});

test('markup in a dropped ELF stays text, and its link asks for the file again', async ({
  page,
}) => {
  const [symbol, banner] = ['<img src=x onerror=f()>', '<b id=x>\x1b[2J&amp;</b>'];
  const elf = respelled(publicFile('firmware/selftest-hs.elf'), {
    crypto_kem_keypair_derand: symbol,
    'ThreeBears self-test:': banner,
  });
  await openProfile(page, 'op=keccak&limit=600000');
  await drop(page, '<i>mine.elf', elf);
  await expectStop(page, 'At the limit');
  await expect(uart(page)).toContainText('<b id=x>\\u{1b}[2J&amp;</b>');
  await expect(chart(page, 'Flame graph')).toContainText(symbol);
  await page.getByRole('textbox', { name: 'Filter the rows' }).fill('<img');
  await expect(page.getByRole('rowheader', { name: symbol })).toBeVisible();
  await expect(page.locator('main img, #x')).toHaveCount(0);
  expect((await exported(page, 'Flame graph as SVG')).toString()).toContain('&lt;img src=x');

  await page.getByRole('button', { name: /^at cycle/ }).click();
  await expect(page.getByTestId('machine')).toBeVisible();
  const peak = await page.getByTestId('position').innerText();
  await page.reload();
  await expect(page.getByRole('alert')).toContainText('Drop it here again');
  await drop(page, '<i>mine.elf', elf);
  await expect(page.getByTestId('position')).toHaveText(peak);
});

test('a dropped ELF has its C++ names demangled, and takes a line breakpoint by number', async ({
  page,
}) => {
  const elf = respelled(publicFile('firmware/selftest-hs.elf'), {
    crypto_kem_keypair_derand: '_ZN5bears11keypair_genEPh',
  });
  await openProfile(page, 'op=keccak&limit=600000');
  await drop(page, 'mine.elf', elf);
  await expectStop(page, 'At the limit');
  await expect(chart(page, 'Flame graph')).toContainText('bears::keypair_gen(unsigned char*)');

  await page.getByRole('button', { name: /^at cycle/ }).click();
  const field = page.getByRole('textbox', { name: 'Break at line' });
  const line = await field.inputValue();
  await field.fill('0');
  await expect(page.getByRole('alert')).toContainText('"0" is not a whole number from 1');
  await field.fill(line);
  await field.press('Enter');
  await page.getByRole('button', { name: 'Continue' }).click();
  await expect(page.getByTestId('sentence')).toContainText(
    new RegExp(`breakpoint on \\S+:${line}\\.`),
  );

  await page.setViewportSize({ width: 375, height: 720 });
  const overflow = await page
    .getByTestId('machine')
    .evaluate((el) => el.scrollWidth - el.clientWidth);
  expect(overflow).toBe(0);
});

test('one function is called with chosen arguments, and its fault is explained', async ({
  page,
}) => {
  await openProfile(page, 'op=keccak');
  await pick(page, 'Open a file…', 'compare.elf', publicFile('firmware/leaky-compare.elf'));
  await page.getByRole('combobox', { name: 'Start' }).selectOption('leaky_compare');
  const args = page.getByRole('textbox', { name: 'Arguments', exact: true }).first();
  await args.fill('secret:16 public:16');
  await expectStop(page, 'Returned');
  await expect(page.getByRole('region', { name: 'Constant time' })).toContainText('compare.elf');

  await args.fill('value:60000 public:16');
  const fault = page.getByRole('region', { name: 'Fault' });
  await expect(fault).toContainText('0xea60');
  await expect(fault.getByRole('heading').first()).toContainText(/leaky_compare, at .*\.c:\d+/);
  await expect(fault.getByRole('listitem')).toHaveCount(1);
  await fault.getByRole('button', { name: 'Open the fault' }).click();
  await expect(page.getByTestId('machine')).toBeVisible();
  await expect(page.getByTestId('sentence')).toContainText('0xea60');
});

test('every export is a whole file, a saved run opens again, and runs are compared', async ({
  page,
}) => {
  await openProfile(page, 'op=mac');
  const text = async (name: string) => (await exported(page, name)).toString();
  expect(JSON.parse(await text('JSON')).cycles).toBe(HS.mac.cycles);
  expect(JSON.parse(await text('speedscope')).$schema).toContain('speedscope');
  const weights = (await text('Folded stacks')).match(/\d+$/gm)!;
  expect(weights.reduce((sum, weight) => sum + Number(weight), 0)).toBe(HS.mac.cycles);
  expect(await text('CSV of functions')).toContain('bears_mac,1,');
  expect(await text('CSV of lines')).toContain('hs.s,');
  expect(await text('CSV of classes')).toContain('multiply,');
  for (const name of ['Flame graph', 'Stack depth', 'SRAM map']) {
    const svg = await text(`${name} as SVG`);
    expect(svg).toContain('fill="rgb(');
    expect(svg).not.toMatch(/var\(|class=|color\(/);
    const png = await exported(page, `${name} as PNG`);
    expect(png.toString('latin1', 1, 4)).toBe('PNG');
    expect(png.readUInt32BE(16)).toBe(2 * Number(/width="(\d+)"/.exec(svg)![1]));
  }
  const saved = await exported(page, 'Save the run');

  const me = recorded('me-bbear').mac.cycles;
  await page.getByRole('radio', { name: 'Compare' }).check();
  const change = page.getByTestId('change in Cycles');
  await expect(change).toContainText(`−${count(me - HS.mac.cycles)}`);
  const differences = page.getByRole('table', { name: 'Differences by function' });
  await expect(differences.getByRole('rowheader').first()).toHaveText('bears_mac');

  await page.getByRole('button', { name: 'Swap the runs' }).click();
  await expect(page.getByTestId('cycles')).toHaveText(count(me));
  await pick(page, 'Compare with a file…', 'mac.run.json', saved);
  await expect(page).toHaveURL(/vs-file=mac.run.json/);
  await expect(change).toContainText(`+${count(me - HS.mac.cycles)}`);

  await drop(page, 'mac.run.json', saved);
  await expect(page.getByTestId('cycles')).toHaveText(count(HS.mac.cycles));
  await chart(page, 'Flame graph').click();
  await expect(page.getByTestId('machine')).toBeVisible();
});

test('a refused file or a bad link value gives its cause and loses nothing', async ({ page }) => {
  await openProfile(page, 'op=keccak&zoom=9-3');
  await expect(page.getByRole('alert')).toContainText('"zoom" was left out');
  await openProfile(page, 'op=keccak&tab=lines');
  const link = page.url();
  const refused = [
    ['short.elf', publicFile('firmware/hs-bbear.elf').subarray(0, 3000), /truncated/],
    ['bad.hex', ':02000000FFCF00\n:00000001FF\n', /checksum/],
    ['other.json', '{}', /not a saved run/],
  ] as const;
  for (const [name, bytes, cause] of refused) {
    await drop(page, name, bytes);
    await expect(page.getByRole('alert').filter({ hasText: name })).toContainText(cause);
  }
  await expect(page.getByTestId('cycles')).toHaveText(count(HS.keccak.cycles));
  expect(page.url()).toBe(link);
});

test('it has no axe findings in either theme, and fits a tablet', async ({ page }) => {
  await openProfile(page, 'op=mac&cycle=50000');
  await expect(page.getByTestId('machine')).toBeVisible();
  await page.setViewportSize({ width: 768, height: 1024 });
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);

  await page.emulateMedia({ colorScheme: 'dark' });
  const query = 'example=selftest-hs&limit=400000&flame=merged&tab=compare&vs-image=me-bbear';
  await openProfile(page, query, 'At the limit');
  await expect(page.getByTestId('change in Cycles')).toBeVisible();
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);
});
