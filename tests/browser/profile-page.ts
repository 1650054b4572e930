import type { Locator, Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { expect } from './fixtures';

export function count(value: number) {
  return value.toLocaleString('en-US');
}

export async function numberIn(locator: Locator) {
  return Number((await locator.innerText()).replace(/\D/g, ''));
}

export async function expectStop(page: Page, stop: string) {
  await expect(page.getByTestId('status')).toContainText(stop);
}

export async function openProfile(page: Page, query = '', stop = 'Returned') {
  await page.goto(`./#/profile?${query}`);
  await expectStop(page, stop);
}

export async function drop(page: Page, name: string, bytes: Uint8Array | string) {
  await page.getByRole('button', { name: 'Open a file…' }).waitFor();
  await page.evaluate(
    ([name, base64]) => {
      const dataTransfer = new DataTransfer();
      const contents = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
      dataTransfer.items.add(new File([contents], name));
      document.body.dispatchEvent(
        new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }),
      );
    },
    [name, Buffer.from(bytes).toString('base64')],
  );
}

export async function pick(page: Page, button: string, name: string, buffer: Buffer) {
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: button }).click();
  await (await chooser).setFiles({ name, mimeType: 'application/octet-stream', buffer });
}

export async function downloadedBy(page: Page, control: Locator) {
  const download = page.waitForEvent('download');
  await control.click();
  return readFileSync(await (await download).path());
}

export async function exported(page: Page, name: string) {
  await page.getByRole('button', { name: 'Export…' }).click();
  return downloadedBy(page, page.getByRole('button', { name, exact: true }));
}

/** The file with each text swapped for another of the same length. */
export function respelled(file: Buffer, swaps: Record<string, string>) {
  const text = Object.entries(swaps).reduce(
    (text, [from, to]) => text.replaceAll(from, to.padEnd(from.length)),
    file.toString('latin1'),
  );
  expect(text).toHaveLength(file.length);
  return Buffer.from(text, 'latin1');
}
