#!/usr/bin/env node
import { fileURLToPath } from 'node:url';
import { isMainThread } from 'node:worker_threads';
import { main } from './main';
import { serveSweep } from './sweep-threads';

// A reader that stops early, such as `head`, is no error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

if (isMainThread) {
  process.exitCode = await main(process.argv.slice(2), {
    appFolder: fileURLToPath(new URL('../app', import.meta.url)),
    out: (text) => process.stdout.write(text),
    error: (text) => process.stderr.write(text),
    progress: (text) => {
      if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
    },
    threadScript: new URL(import.meta.url),
  });
} else {
  serveSweep();
}
