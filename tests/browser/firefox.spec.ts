/** Playwright drives only its own patched Firefox, so Puppeteer drives the system's. */
import { pathToFileURL } from 'node:url';
import { expect, test } from '@playwright/test';
import { launch, type Page } from 'puppeteer-core';
import { findBrowser } from '../../web/scripts/browsers';
import { SCREEN_CHECKS } from './screens';

/** What a user does first on each main path, once its screen has opened. */
const FIRST_MOVES: Partial<Record<string, (page: Page) => Promise<void>>> = {
  async exchange(page) {
    await page.click('[data-message=ct] svg');
    await page.waitForSelector('.flip-mark');
    await page.waitForSelector('.verdict[data-kind]:not([data-kind=clean])');
  },
  async step(page) {
    const position = () => page.$eval('[data-testid=position]', (shown) => shown.textContent);
    const before = await position();
    await page.keyboard.press('ArrowRight');
    await expect.poll(position).not.toBe(before);
  },
  async lessons(page) {
    await page.locator('.lesson-nav [title="Cut it into limbs"]').click();
    await page.locator('.lesson-predict button').click();
    await page.waitForSelector('.lesson-predict [data-mark=right]');
  },
};

test('every screen runs in Firefox, and so does the single file', async ({ baseURL }) => {
  test.slow();
  const browser = await launch({
    browser: 'firefox',
    executablePath: findBrowser('FIREFOX', ['firefox-esr', 'firefox']),
  });
  try {
    const page = await browser.newPage();
    await page.setViewport({ width: 1280, height: 720 });
    page.setDefaultTimeout(60_000);
    const errors: unknown[] = [];
    page.on('pageerror', (error) => errors.push(error));
    const visit = async (url: string, { hash, selector }: (typeof SCREEN_CHECKS)[number]) => {
      await page.goto(url + hash);
      await page.waitForSelector(selector);
      const faults = await page.evaluate(() => ({
        alerts: [...document.querySelectorAll('[role=alert]')].map((alert) => alert.textContent),
        overflows: document.documentElement.scrollWidth > innerWidth,
      }));
      expect(faults, hash).toEqual({ alerts: [], overflows: false });
    };
    for (const check of SCREEN_CHECKS) {
      await visit(baseURL!, check);
      await FIRST_MOVES[/\w+/.exec(check.hash)![0]]?.(page);
    }
    await visit(pathToFileURL('dist/app/threebears-explorer.html').href, SCREEN_CHECKS[0]);
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
  }
});
