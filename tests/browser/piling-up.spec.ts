import type { CDPSession, Page } from '@playwright/test';
import { expect, test } from './fixtures';

const IMAGES = ['me-bbear', 'ml-kem-512', 'hs-bbear-eph', 'tiny-bbear'];
/** Caches and object shapes still grow a little. */
const ALLOWANCE_BYTES = 150_000;

const open = (page: Page, hash: string) => page.evaluate((to) => void (location.hash = to), hash);
const press = (page: Page, name: string) =>
  page.locator(`button:enabled:text-matches("^${name}")`).first().dispatchEvent('click');
const expectNoWorkers = (page: Page) => expect.poll(() => page.workers().length).toBe(0);

async function startingWork(page: Page, action: () => Promise<unknown>) {
  await Promise.all([page.waitForEvent('worker'), action()]);
}

/** Visits every screen. Runs that are cancelled or replaced come first, then one that is shown. */
async function visitAll(page: Page, { switches, cancels }: { switches: number; cancels: number }) {
  const start = (hash: string) => startingWork(page, () => open(page, hash));
  const switchImages = async (link: string) => {
    for (let i = 0; i < switches; i++) await start(`${link}&image=${IMAGES[i % IMAGES.length]}`);
  };
  const startAndCancel = async (begin: (i: number) => Promise<unknown>) => {
    for (let i = 0; i < cancels; i++) {
      await startingWork(page, () => begin(i));
      await press(page, 'Cancel');
    }
  };

  const slow = '#/exchange?v=1&pace=chip&clock=0.1';
  await startAndCancel((i) => open(page, `${slow}&seed=${i}&image=${IMAGES[i % IMAGES.length]}`));

  await switchImages('#/step?v=1&op=keygen');
  await start('#/step?v=1&cycle=5000&drawer=1');
  await expect(page.locator('.cm-line').first()).toBeVisible();

  await switchImages('#/profile?v=1&op=decaps');
  await start('#/profile?v=1&op=keccak');
  await expect(page.getByTestId('status')).toHaveText('Returned');

  await open(page, '#/tradeoffs?v=1&scheme=ml-kem-512');
  await expect(page.locator('.scatterlayer .point').first()).toBeAttached();
  await startAndCancel(() => press(page, 'Measure all'));

  await startAndCancel((i) => open(page, `#/noise?v=1&exchanges=1000000&seed=${i}`));

  for (let i = 0; i < switches; i++) await start(`#/lessons?v=1&lesson=limbs&seed=${i}`);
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
  await page.goto('#/lessons?v=1');
  await visitAll(page, { switches: 4, cancels: 4 }); // 26 runs, which load everything
  const warm = await held(browser);
  await visitAll(page, { switches: 20, cancels: 4 }); // and 74 more
  const last = await held(browser);
  expect(last.nodes).toBeLessThanOrEqual(warm.nodes);
  expect(last.listeners).toBeLessThanOrEqual(warm.listeners);
  expect(last.data - warm.data).toBeLessThan(ALLOWANCE_BYTES);
  expect(last.buffers - warm.buffers).toBeLessThan(ALLOWANCE_BYTES);
});
