// Installs the locked dependencies unless they are already there, so that `npm start` and
// `npm test` each work as the first command in a clone. Plain JavaScript: nothing is installed yet.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import process from 'node:process';

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  process.stderr.write(`This needs Node 20.19 or later, not ${process.versions.node}.\n`);
  process.exit(1);
}

/** @type {(path: string) => Record<string, { version: string, optional?: boolean }>} */
const packagesIn = (path) =>
  existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).packages : {};

// npm writes this file last, so an interrupted install does not count.
const installed = packagesIn('node_modules/.package-lock.json');
const outOfDate = Object.entries(packagesIn('package-lock.json')).some(
  ([path, { version, optional }]) =>
    path !== '' && !optional && installed[path]?.version !== version,
);

if (outOfDate) {
  process.stderr.write('Installing dependencies…\n');
  // No dependency needs its install script, and ours would build the app twice.
  const command = 'npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error';
  process.exitCode = spawnSync(command, { shell: true, stdio: 'inherit' }).status ?? 1;
}
