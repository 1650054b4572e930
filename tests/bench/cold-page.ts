/** From a browser that has never seen the site to its first finished exchange, on a slow computer. */
import { chromium } from '@playwright/test';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import sirv from 'sirv';
import { findChromium } from '../../web/scripts/browsers';
import { ROOT } from '../support/assets';
import { tool } from '../support/tools';
import { median } from './contender';
import { EARLIER_COMMIT, earlierCheckout } from './earlier';

const SLOWDOWN = 6;
const TURN_MS = 4;
const ROUNDS = 5;
const TARGET = 0.5;

/**
 * Lets the browser's processes run for one turn in six, until `signal` aborts. Chromium's own
 * throttle slows only the page's thread, and most of the work is in a worker.
 */
async function throttle(processGroup: number, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    const began = performance.now();
    await sleep(TURN_MS);
    process.kill(-processGroup, 'SIGSTOP');
    await sleep((SLOWDOWN - 1) * (performance.now() - began));
    process.kill(-processGroup, 'SIGCONT');
  }
}

/** Runs in the page, and gives the milliseconds since it began to load. */
const WHEN_FINISHED = `new Promise((resolve) => new MutationObserver(() => {
  if (document.querySelector('.agreement.good')) resolve(performance.now());
}).observe(document, { subtree: true, childList: true, attributes: true }))`;

async function secondsToFirstExchange(checkout: string): Promise<number> {
  const site = createServer(sirv(join(checkout, 'dist/app'))).listen(0, '127.0.0.1');
  await once(site, 'listening');
  const server = await chromium.launchServer({ executablePath: findChromium() });
  const finished = new AbortController();
  let throttling;
  try {
    const page = await (await chromium.connect(server.wsEndpoint())).newPage();
    await page.addInitScript(`window.finished = ${WHEN_FINISHED}`);
    throttling = throttle(server.process().pid!, finished.signal);
    const url = `http://127.0.0.1:${(site.address() as AddressInfo).port}/`;
    await page.goto(url, { waitUntil: 'commit' });
    return (await page.evaluate<number>('window.finished')) / 1000;
  } finally {
    finished.abort();
    await throttling;
    await server.close();
    site.close();
  }
}

export async function coldPage(): Promise<boolean> {
  const checkouts = [earlierCheckout(), ROOT];
  for (const cwd of checkouts) tool('npm', ['run', '-s', 'build'], { cwd });
  const rounds: number[][] = [];
  for (let round = 0; round < ROUNDS; round++) {
    rounds.push([]);
    for (const checkout of checkouts) rounds[round].push(await secondsToFirstExchange(checkout));
  }
  const [earlier, ours] = checkouts.map((_, i) => median(rounds.map((seconds) => seconds[i])));
  console.log(
    `\nA cold page to its first exchange, ${SLOWDOWN} times slowed (medians of ${ROUNDS})`,
  );
  console.log(`${ours.toFixed(1)} s, against ${earlier.toFixed(1)} s at commit ${EARLIER_COMMIT}.`);
  console.log(`Ratio: ${(ours / earlier).toFixed(2)}. The target is at most ${TARGET}.`);
  return ours / earlier <= TARGET;
}
