import { appendFileSync, cpSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Page } from '@playwright/test';
import sirv from 'sirv';
import { sum } from '../../web/core/base/numbers';
import { SERVICE_WORKER_FILE, SINGLE_FILE } from '../../web/offline/names';
import { readFolder } from '../../web/scripts/site/files';
import { sealRelease } from '../../web/scripts/site/offline-plugin';
import { expect, publicFile, test } from './fixtures';
import { drop } from './profile-page';
import { SCREEN_CHECKS } from './screens';

const SITE = 'dist/app';

test.use({ serviceWorkers: 'allow' });

/** A copy of the built site, under a path of its own. */
async function publish(root: string) {
  const folder = join(root, 'courses', 'pqc 101');
  cpSync(SITE, folder, { recursive: true });
  const files = sirv(root, { dev: true, etag: true });
  const served: string[] = [];
  const server = createServer((request, response) => {
    files(request, response);
    if (response.statusCode === 200) served.push(decodeURI(request.url!));
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/courses/pqc%20101/`;
  return { folder, url, served, stop: () => server.close().closeAllConnections() };
}

async function visitEveryScreen(page: Page, url: string) {
  for (const { hash, selector } of SCREEN_CHECKS) {
    await page.goto(url + hash);
    await expect(page.locator(selector).first(), hash).toBeVisible();
    await expect(page.getByRole('alert')).toHaveCount(0);
  }
}

test('after one visit every screen works with the server gone, and asks no other host', async ({
  page,
  context,
}, { outputDir }) => {
  const { url, stop } = await publish(outputDir);
  const asked: string[] = [];
  context.on('request', (request) => asked.push(request.url()));
  await page.goto(`${url}#/lessons`);
  await expect(page.getByText('it works offline')).toBeVisible();
  stop();
  await page.reload();
  await visitEveryScreen(page, `${url}?from=course`);
  expect(asked.filter((other) => !other.startsWith(url) && !other.startsWith('blob:'))).toEqual([]);
});

test('a first visit stores under 12 MB, and each download works offline or says why not', async ({
  page,
}, { outputDir }) => {
  const { url, served, stop } = await publish(outputDir);
  await page.goto(`${url}#/profile?example=selftest-uno&limit=1000`);
  await expect(page.getByText('it works offline')).toBeVisible();
  const stored = await page.evaluate(async () => {
    const cache = await caches.open((await caches.keys()).join());
    const sizes = (await cache.matchAll()).map(async (response) => (await response.blob()).size);
    return Promise.all(sizes);
  });
  const sizeOf = (path: string) =>
    statSync(join(outputDir, path.replace(/\/$/, '/index.html'))).size;
  const [fetched, once] = [served, [...new Set(served)]].map((paths) => paths.map(sizeOf));
  expect(stored).toHaveLength(readFolder(SITE).size - [SINGLE_FILE, SERVICE_WORKER_FILE].length);
  expect(sum(stored)).toBeLessThan(12_000_000);
  expect(sum(fetched) - sum(once), 'little is fetched twice').toBeLessThan(1_000_000);
  expect(served.filter((path) => path.endsWith(SINGLE_FILE))).toEqual([]);
  stop();

  const expectDownload = async (link: string | RegExp, path: string) => {
    const downloading = page.waitForEvent('download');
    await page.getByRole('link', { name: link, exact: true }).click();
    const file = await downloading;
    expect(file.suggestedFilename()).toBe(basename(path));
    expect(readFileSync(await file.path()).equals(readFileSync(join(SITE, path)))).toBe(true);
  };
  await expectDownload('HEX', 'firmware/selftest-uno.hex');
  await expectDownload('Licences', 'licenses.md');
  await page.goto(`${url}#/exchange?v=1&image=hs-bbear-eph`);
  await expectDownload(/Download hs-bbear/, 'firmware/hs-bbear-eph.elf');
  await page.getByRole('link', { name: 'one HTML file' }).click();
  await expect(page.getByRole('alert')).toContainText(
    `${SINGLE_FILE} was not downloaded. It needs the network`,
  );
});

test.describe(() => {
  test.use({ serviceWorkers: 'block' });

  test('a page says what it is waiting for, and goes on when that comes', async ({ page }) => {
    await page.clock.install();
    const holdBack = async (files: string) => {
      let release!: () => void;
      const released = new Promise<void>((resolve) => (release = resolve));
      await page.route(files, (route) => released.then(() => route.continue()));
      return release;
    };
    const script = await holdBack('**/assets/index-*.js');
    const manifest = await holdBack('**/manifest.json');
    const screen = await holdBack('**/assets/Lessons*.js');
    await page.goto('./#/lessons', { waitUntil: 'commit' });
    await expect(page.getByText('Loading ThreeBears Explorer…')).toBeVisible();
    script();
    await expect(page.getByRole('main')).toContainText('Loading the list of firmware…');
    await page.clock.fastForward(5000);
    await expect(page.getByRole('main')).toContainText('The network is slow');
    manifest();
    await expect(page.getByRole('main')).toContainText('Loading Lessons…');
    screen();
    await expect(page.getByRole('main').getByRole('heading').first()).toBeVisible();
    await expect(page.getByRole('main')).not.toContainText('Loading');
  });
});

test('an update is taken whole or not at all, and by every open tab', async ({ page, context }, {
  outputDir,
}) => {
  const { folder, url, stop } = await publish(outputDir);
  const tabs = [page, await context.newPage()];
  for (const tab of tabs) {
    await tab.goto(`${url}#/lessons`);
    await expect(tab.getByText('it works offline')).toBeVisible();
  }
  await tabs[1].goto(`${url}#/profile?op=keccak&limit=9000`);
  await drop(tabs[1], 'mine.elf', publicFile('firmware/leaky-compare.elf'));
  await expect(tabs[1]).toHaveURL(/file=mine.elf/);
  await expect(tabs[1].getByTestId('status')).toContainText(/Halted|At the limit/);
  const changed = ['index.html', 'firmware/manifest.json'];
  const whichAreNew = (tab: Page) =>
    tab.evaluate(async (paths) => {
      const texts = await Promise.all(paths.map(async (path) => (await fetch(path)).text()));
      return [document.body.id === 'new', ...texts.map((text) => text.endsWith('\t'))];
    }, changed);
  const tryUpdate = () =>
    page.evaluate(async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      return new Promise(
        (resolve) => (installing!.onstatechange = () => resolve(installing!.state)),
      );
    });

  const [index, manifest] = changed.map((path) => join(folder, path));
  writeFileSync(index, readFileSync(index, 'utf8').replace('<body>', '<body id="new">'));
  for (const path of [index, manifest]) appendFileSync(path, '\t');
  await sealRelease(folder);

  // An upload that is half done: the old manifest beside the new page.
  writeFileSync(manifest, publicFile('firmware/manifest.json'));
  expect(await tryUpdate()).toBe('redundant');
  appendFileSync(manifest, '\t');
  expect(await tryUpdate()).toBe('installed');
  await page.reload();
  expect(await whichAreNew(page)).toEqual([false, false, false]);

  await page.getByRole('button', { name: 'Update now' }).click();
  await expect(page.getByRole('alert')).toContainText('open your files again in 1 tab');
  await expect(tabs[1].locator('body#new')).toHaveCount(0);
  // Files that are fetched during the swap make Chromium miss it.
  await page.evaluate(() =>
    addEventListener('click', () => {
      const fetching = setInterval(() => void fetch('index.html').catch(() => {}), 3);
      setTimeout(() => clearInterval(fetching), 400);
    }),
  );
  await page.getByRole('button', { name: 'Update anyway' }).click();
  for (const tab of tabs) {
    await expect(tab.locator('body#new')).toBeVisible();
    expect(await whichAreNew(tab)).toEqual([true, true, true]);
    await expect(tab.getByText('it works offline')).toBeVisible();
  }
  stop();
});

test('the downloaded HTML file runs every screen from file://, with no network', async ({
  page,
  context,
}, { outputDir }) => {
  const save = async (link: string) => {
    const downloading = page.waitForEvent('download');
    await page.getByRole('link', { name: link }).first().click();
    const path = join(outputDir, 'USB stick', (await downloading).suggestedFilename());
    await (await downloading).saveAs(path);
    return path;
  };
  await page.goto('./#/lessons');
  const file = await save('one HTML file');
  await page.goto('about:blank');
  await context.setOffline(true);
  await visitEveryScreen(page, pathToFileURL(file).href);
  expect(readFileSync(await save('Licences'), 'utf8')).toContain('avr8js');

  writeFileSync(file, readFileSync(file).subarray(0, 1_000_000));
  await page.reload();
  await expect(page.getByText('damaged or incomplete')).toBeVisible();
});
