import { spawnSync, type SpawnSyncOptions } from 'node:child_process';

/** A program's output. A missing program fails the test: the full tier never skips for one. */
export function tool(
  name: string,
  args: readonly string[],
  options: SpawnSyncOptions = {},
): string {
  const { status, stdout, stderr, error } = spawnSync(name, args, {
    maxBuffer: 64 * 2 ** 20,
    timeout: 500_000,
    ...options,
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(`${name} failed: ${error?.message ?? stderr + stdout}`);
  return stdout;
}
