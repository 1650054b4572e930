import type { CDPSession, Page } from '@playwright/test';
import { expect, test } from './fixtures';

const IMAGES = ['me-bbear', 'ml-kem-512', 'hs-bbear-eph', 'tiny-bbear'];
/** Sixty runs add about 40 KB to caches and object shapes. */
const ALLOWANCE_BYTES = 150_000;

const open = (page: Page, hash: string) => page.evaluate((to) => void (location.hash = to), hash);
const press = (page: Page, name: string) =>
  page.locator(`button:enabled:text-matches("^${name}")`).first().dispatchEvent('click');
const expectNoWorkers = (page: Page) => expect.poll(() => page.workers().length).toBe(0);

async function startingWork(page: Page, action: () => Promise<unknown>) {
  await Promise.all([page.waitForEvent('worker'), action()]);
}

/** Twenty runs, each cancelled or replaced. The last on a screen is shown before it is left. */
async function round(page: Page) {
  const start = (hash: string) => startingWork(page, () => open(page, hash));

  for (const image of IMAGES) {
    await start(`#/exchange?v=1&pace=chip&clock=0.1&image=${image}`);
    await press(page, 'Cancel');
  }

  for (const image of IMAGES.slice(1)) await start(`#/step?v=1&op=keygen&image=${image}`);
  await start('#/step?v=1&cycle=5000&drawer=1');
  await expect(page.locator('.cm-line').first()).toBeVisible();

  for (const image of IMAGES.slice(1)) await start(`#/profile?v=1&op=decaps&image=${image}`);
  await start('#/profile?v=1&op=keccak');
  await expect(page.getByTestId('status')).toHaveText('✓ Returned');

  await open(page, '#/tradeoffs?v=1');
  await expect(page.locator('.scatterlayer .point').first()).toBeAttached();
  for (let again = 0; again < 3; again++) {
    await startingWork(page, () => press(page, 'Measure all'));
    await press(page, 'Cancel');
  }

  for (const dimension of [1, 2, 3]) {
    await start(`#/noise?v=1&exchanges=1000000&d=${dimension}`);
    await press(page, 'Cancel');
  }

  await start('#/lessons?v=1&lesson=limbs&seed=replaced');
  await start('#/lessons?v=1&lesson=limbs');
  await expect(page.locator('.lesson .limbs-view')).toBeVisible();

  await open(page, '#/lessons?v=1');
  await expectNoWorkers(page);
}

/** The heap without compiled code, which grows as it gets hot, or the browser's own records. */
async function dataBytes(browser: CDPSession) {
  const chunks: string[] = [];
  const keep = ({ chunk }: { chunk: string }) => chunks.push(chunk);
  browser.on('HeapProfiler.addHeapSnapshotChunk', keep);
  await browser.send('HeapProfiler.takeHeapSnapshot');
  browser.off('HeapProfiler.addHeapSnapshotChunk', keep);
  const { snapshot, nodes } = JSON.parse(chunks.join(''));
  const { node_fields: fields, node_types: types } = snapshot.meta;
  const [type, size] = ['type', 'self_size'].map((name) => fields.indexOf(name));
  let bytes = 0;
  for (let at = 0; at < nodes.length; at += fields.length) {
    if (!['code', 'native'].includes(types[type][nodes[at + type]])) bytes += nodes[at + size];
  }
  return bytes;
}

/** Detached nodes are counted too, if anything still holds them. */
async function held(browser: CDPSession) {
  await browser.send('HeapProfiler.collectGarbage');
  const data = await dataBytes(browser); // collects again, for what finalizers have let go
  const { nodes, jsEventListeners } = await browser.send('Memory.getDOMCounters');
  const { backingStorageSize } = await browser.send('Runtime.getHeapUsage');
  return { nodes, listeners: jsEventListeners, data, buffers: backingStorageSize };
}

test('a hundred runs, replaced or cancelled, leave nothing behind', async ({ page }) => {
  test.slow();
  const browser = await page.context().newCDPSession(page);
  const heldAfter = async (rounds: number) => {
    for (let done = 0; done < rounds; done++) await round(page);
    return held(browser);
  };
  await page.goto('#/lessons?v=1');
  const warm = await heldAfter(2);
  const last = await heldAfter(3);
  expect(last.nodes).toBeLessThanOrEqual(warm.nodes);
  expect(last.listeners).toBeLessThanOrEqual(warm.listeners);
  expect(last.data - warm.data).toBeLessThan(ALLOWANCE_BYTES);
  expect(last.buffers - warm.buffers).toBeLessThan(ALLOWANCE_BYTES);
});
