import { defineConfig } from '@playwright/test';
import { findChromium } from '../../web/scripts/browsers';

export default defineConfig({
  testMatch: '*.spec.ts',
  outputDir: '../../test-results',
  reporter: 'list',
  workers: 2,
  fullyParallel: true,
  timeout: 120_000,
  expect: { timeout: 60_000 },
  forbidOnly: true,
  // The server takes any free port, and Playwright passes the captured URL on in the environment.
  // Set that variable yourself to test a server that is already running, such as `npm run dev`.
  webServer: process.env.PLAYWRIGHT_TEST_BASE_URL
    ? undefined
    : {
        command: 'node dist/cli/threebears.js serve --port 0',
        cwd: '../..',
        wait: { stdout: /is at (?<playwright_test_base_url>http:\S+)/ },
      },
  use: {
    viewport: { width: 1280, height: 720 },
    // A test's runs are too short to repay the top compiler's work in each new worker.
    launchOptions: { executablePath: findChromium(), args: ['--js-flags=--no-turbofan'] },
    serviceWorkers: 'block', // it would hide requests from the tests; offline.spec.ts allows it
    permissions: ['clipboard-read', 'clipboard-write'],
  },
});
