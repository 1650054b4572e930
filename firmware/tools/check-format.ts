import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { requireTools, ROOT, runScript, runTool } from './toolchain';

await runScript(() => {
  requireTools({ 'clang-format': 'clang-format' });
  const files = ['firmware', 'wasm-core', 'tests'].flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' })
      .filter((file) => /\.[ch]$/.test(file))
      .map((file) => join(ROOT, folder, file)),
  );
  runTool('clang-format', ['--dry-run', '--Werror', ...files]);
});
