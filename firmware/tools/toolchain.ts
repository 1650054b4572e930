import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { Scheme } from '../../web/core/kem/schemes';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const FIRMWARE_DIR = fileURLToPath(new URL('..', import.meta.url)).replace(/[\\/]$/, '');

export const C_FLAGS = ['-std=gnu99', '-O2', '-Wall', '-Wextra', '-Werror', '-I.'];

/** The C that the chip and the host build share. Paths are relative to firmware/. */
export const KEM_SOURCES = [
  'keccak/sponge.c',
  ...['element', 'hash', 'kem', 'melas', 'rounding', 'sample'].map(
    (name) => `threebears/${name}.c`,
  ),
];

export function schemeDefines({ parameters }: Scheme, storeNoise: boolean): string[] {
  return [
    `-DBEARS_DIMENSION=${parameters.dimension}`,
    `-DBEARS_VARIANCE=${parameters.variance128}`,
    `-DBEARS_CCA=${Number(parameters.cca)}`,
    `-DBEARS_STORE_NOISE=${Number(storeNoise)}`,
  ];
}

/** A failure that the developer can mend from its message alone. */
export class BuildError extends Error {}

/** By default in firmware/. Tools record paths as given, so give them relative to `cwd`. */
export function runTool(
  tool: string,
  args: readonly string[],
  { cwd = FIRMWARE_DIR, env = {} }: { cwd?: string; env?: NodeJS.ProcessEnv } = {},
): string {
  const { status, stdout, stderr, error } = spawnSync(tool, args, {
    cwd,
    env: { ...process.env, PWD: cwd, ...env },
    encoding: 'utf8',
  });
  if (status !== 0) throw new BuildError(`${tool} failed:\n${error?.message ?? stderr}`);
  return stdout;
}

/** Each tool, and the Debian packages that provide it. */
export function requireTools(packagesByTool: Readonly<Record<string, string>>): void {
  const missing = Object.entries(packagesByTool).filter(
    ([tool]) => spawnSync(tool, ['--version']).error,
  );
  if (missing.length === 0) return;
  throw new BuildError(
    `Cannot find ${missing.map(([tool]) => tool).join(' or ')}. On Debian 12, install with:\n` +
      `  sudo apt-get install ${missing.map(([, packages]) => packages).join(' ')}`,
  );
}

/** Runs a script's body, turning a `BuildError` into a message and a failing exit status. */
export async function runScript(body: () => void | Promise<void>): Promise<void> {
  try {
    await body();
  } catch (error) {
    if (!(error instanceof BuildError)) throw error;
    console.error(error.message);
    process.exitCode = 1;
  }
}
