import type { Page } from '@playwright/test';
import { createHash } from 'node:crypto';
import { BearsModel } from '../../web/core/schemes/threebears/model/threebears';
import { expect } from './fixtures';

export const hex = (bytes: Uint8Array) => Buffer.from(bytes).toString('hex');

/** What a seed's exchange must give, from node:crypto and the BigInt model. */
export function expectedExchange(seed: string, cca = true) {
  const shake = (label: string, outputLength: number) =>
    createHash('shake256', { outputLength }).update(`${label}:${seed}`).digest();
  const model = new BearsModel({ dimension: 2, variance128: cca ? 72 : 128, cca });
  const sk = shake('keygen', 40);
  const pk = model.keygen(sk);
  return { model, sk, pk, ...model.encaps(pk, shake('encaps', 32)) };
}

/** Opens the screen and stops the paper's measurements, which would compete for the processor. */
export async function openExchange(page: Page, query = '') {
  await page.goto(`./#/exchange?v=1&${query}`);
  await page.getByRole('button', { name: 'Stop measuring' }).dispatchEvent('click');
}

export const verdict = (page: Page) => page.getByRole('status');
export const secret = (page: Page, owner: string) => page.getByTestId(`secret-${owner}`);
export const cycles = (page: Page, op: string) => page.getByTestId(op).getByTestId('cycles');
export const field = (page: Page, name: string) => page.getByRole('textbox', { name });

export async function expectSecrets(page: Page, ss: Uint8Array) {
  await expect(secret(page, 'Alice')).toHaveText(hex(ss));
  await expect(secret(page, 'Bob')).toHaveText(hex(ss));
}
