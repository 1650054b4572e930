/** `npm run pictures`: takes the docs' screenshots from the built app. */
import { chromium } from '@playwright/test';
import { preview } from 'vite';
import { findChromium } from './browsers';

const PICTURES = [
  {
    file: 'docs/pictures/exchange.png',
    link: '#/exchange',
    readyWhen: 'Both chips hold the same secret',
  },
  {
    file: 'docs/pictures/step-through.png',
    link: '#/step?cycle=300040',
    readyWhen: 'This step adds',
  },
  { file: 'docs/pictures/profile.png', link: '#/profile', readyWhen: 'Returned' },
  {
    file: 'docs/pictures/workbench.png',
    link: '#/workbench',
    press: 'Save a cycle',
    readyWhen: 'Right. Constant time.',
  },
];

const server = await preview({ logLevel: 'warn' });
const browser = await chromium.launch({ executablePath: findChromium() });
for (const { file, link, press, readyWhen } of PICTURES) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.goto(`${server.resolvedUrls?.local[0]}${link}`);
  if (press) await page.getByRole('button', { name: press }).press('Enter');
  await page.getByText(readyWhen).first().waitFor();
  await page.screenshot({ path: file, animations: 'disabled' });
  await page.close();
}
await browser.close();
await server.close();
