import AxeBuilder from '@axe-core/playwright';
import { test as base, expect, type Page } from '@playwright/test';
import { readFileSync } from 'node:fs';

/** Any test fails on an uncaught error, or on anything that the security policy blocks. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => {
      if (message.text().includes('Content Security Policy')) errors.push(message.text());
    });
    await use(page);
    expect(errors).toEqual([]);
  },
});

export { expect };

export function publicFile(path: string) {
  return readFileSync(new URL(`../../public/${path}`, import.meta.url));
}

/** Figures that the build recorded, and that the full tier checks against simavr. */
export function recorded(id: string) {
  const { images } = JSON.parse(publicFile('firmware/manifest.json').toString());
  return images.find((image: { id: string }) => image.id === id).recorded;
}

export async function expectAccessible(page: Page) {
  // Every rule runs. This skips only a second page for frames, and describing what passed.
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
  // Results fade on purpose while a field's text is not applied, so they are judged unfaded.
  const fade = (on: boolean) =>
    page.evaluate((on) => {
      const was = document.body.classList.contains('has-unapplied');
      document.body.classList.toggle('has-unapplied', on);
      return was;
    }, on);
  const faded = await fade(false);
  const { violations } = await axe.analyze();
  if (faded) await fade(true);
  expect(violations.map(({ id, nodes }) => [id, nodes.map((node) => node.html)])).toEqual([]);
}

export async function expectNoSidewaysScroll(page: Page) {
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  expect(overflow).toBeLessThanOrEqual(0);
}
