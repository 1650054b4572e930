/** Playwright drives only its own patched Firefox, so Puppeteer drives the system's. */
import { pathToFileURL } from 'node:url';
import { expect, test } from '@playwright/test';
import { launch } from 'puppeteer-core';
import { findFirefox } from '../../web/scripts/browsers';
import { SCREEN_CHECKS } from './screens';

test('every screen runs in Firefox, and so does the single file', async ({ baseURL }) => {
  test.slow();
  const browser = await launch({ browser: 'firefox', executablePath: findFirefox() });
  try {
    const page = await browser.newPage();
    await page.setViewport({ width: 1280, height: 720 });
    const errors: unknown[] = [];
    page.on('pageerror', (error) => errors.push(error));
    const visit = async (url: string, { hash, selector }: (typeof SCREEN_CHECKS)[number]) => {
      await page.goto(url + hash);
      await page.waitForSelector(selector, { timeout: 60_000 });
      const faults = await page.evaluate(() => ({
        alerts: [...document.querySelectorAll('[role=alert]')].map((alert) => alert.textContent),
        overflows: document.documentElement.scrollWidth > innerWidth,
      }));
      expect(faults, hash).toEqual({ alerts: [], overflows: false });
    };
    for (const check of SCREEN_CHECKS) await visit(baseURL!, check);
    await visit(pathToFileURL('dist/app/threebears-explorer.html').href, SCREEN_CHECKS[0]);
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
  }
});
