/**
 * Under `npm run dev`, rebuilds and measures the images when a source in firmware/ is saved.
 * It imports none of the project: Vite restarts whenever a file that its config imports changes.
 */
import { execFile, spawnSync, type ChildProcess } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { ErrorPayload, Plugin, ViteDevServer, WebSocketClient } from 'vite';

const FIRMWARE = fileURLToPath(new URL('..', import.meta.url));
const SOURCE = /^[^.].*\.(c|h|s|inc)$|^variants\.json$/;
/** An editor may write a file twice, or several files at once. */
const SETTLE_MS = 150;
/** One mistake in a macro is reported at each of its uses. */
const SHOWN_LINES = 25;

interface Variants {
  readonly images: readonly { id: string; mac?: string; keccak?: string }[];
  readonly selfTests?: readonly { id: string; image: string }[];
}

/** The build's arguments: the users of the edited kernels, or every image if more was edited. */
export function buildArguments(paths: readonly string[], variants: Variants): string[] {
  const usersOf = (path: string): string[] =>
    variants.images
      .filter(({ mac, keccak }) => [`threebears/mac/${mac}.s`, `keccak/${keccak}.s`].includes(path))
      .map(({ id }) => id);
  if (paths.some((path) => usersOf(path).length === 0)) return ['--images'];
  const ids = [...new Set(paths.flatMap(usersOf))];
  const selfTests = (variants.selfTests ?? []).filter(({ image }) => ids.includes(image));
  return [...ids, ...selfTests.map(({ id }) => id)];
}

function argumentsFor(paths: readonly string[]): string[] {
  try {
    const text = readFileSync(join(FIRMWARE, 'variants.json'), 'utf8');
    return buildArguments(paths, JSON.parse(text) as Variants);
  } catch {
    // The build then says what is wrong with the list.
    return ['--images'];
  }
}

function shorten(output: string): string {
  const lines = [...new Set(output.trim().split('\n'))];
  return [...lines.slice(0, SHOWN_LINES), ...(lines.length > SHOWN_LINES ? ['…'] : [])].join('\n');
}

class Rebuilder {
  /** Kept until a build succeeds, since one that fails writes nothing. */
  private readonly edited = new Set<string>();
  private timer: NodeJS.Timeout | undefined;
  private running: ChildProcess | undefined;
  private outdated = false;
  private failure: ErrorPayload | undefined;

  constructor(private readonly server: ViteDevServer) {
    // A page that loads later must also learn that its images are stale.
    server.ws.on('vite:client:connect', (_: unknown, client: WebSocketClient) => {
      if (this.failure) client.send(this.failure);
    });
  }

  noteEdit(path: string): void {
    this.edited.add(path);
    this.outdated = true;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.build(), SETTLE_MS);
  }

  private build(): void {
    if (this.running) return;
    this.outdated = false;
    this.failure = undefined;
    const paths = [...this.edited];
    this.server.config.logger.info(`Rebuilding the firmware for ${paths.join(', ')}`, {
      timestamp: true,
    });
    const args = ['--import', 'tsx', join(FIRMWARE, 'tools', 'build.ts'), ...argumentsFor(paths)];
    const options = { cwd: FIRMWARE, maxBuffer: 2 ** 26 };
    this.running = execFile(process.execPath, args, options, (error, stdout, stderr) => {
      this.running = undefined;
      if (this.outdated) this.build();
      else if (error) this.fail(stderr || error.message);
      else this.succeed(stdout);
    });
  }

  private succeed(output: string): void {
    this.edited.clear();
    this.server.config.logger.info(output.trim(), { timestamp: true });
    this.server.ws.send({ type: 'full-reload' });
  }

  private fail(output: string): void {
    const message = `The firmware was not rebuilt, so the page has the last good images.\n\n${shorten(output)}`;
    this.failure = { type: 'error', err: { message, stack: '', plugin: 'firmware' } };
    this.server.config.logger.error(message, { timestamp: true });
    this.server.ws.send(this.failure);
  }
}

export function firmwareRebuilder(): Plugin {
  return {
    name: 'firmware',
    apply: 'serve',
    configureServer(server) {
      if (spawnSync('avr-gcc', ['--version']).error) {
        server.config.logger.info(
          'avr-gcc is not installed, so edits in firmware/ will not be rebuilt. See docs/your-code/your-kernel.md.',
        );
        return;
      }
      const rebuilder = new Rebuilder(server);
      const onEdit = (file: string): void => {
        const path = relative(FIRMWARE, file).replaceAll(sep, '/');
        if (SOURCE.test(path)) rebuilder.noteEdit(path);
      };
      // Files that are there at the start are announced as added, so only changes count.
      server.watcher.add(FIRMWARE).on('change', onEdit);
    },
  };
}
