import { existsSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import sirv from 'sirv';
import { InputError, messageOf } from '../core/errors';
import { Exit, type Context, type ExitStatus } from './context';
import { formatJson } from './table';

export const DEFAULT_PORT = 4173;
const ANY_FREE_PORT = 0;
const LOOPBACK = '127.0.0.1';

function listen(server: Server, port: number): Promise<void> {
  return new Promise((resolve, reject) => {
    server.once('error', (error: NodeJS.ErrnoException) => {
      const cause = error.code === 'EADDRINUSE' ? 'it is in use' : messageOf(error);
      reject(
        new InputError(`Cannot listen on port ${port}: ${cause}. Choose another with --port.`),
      );
    });
    server.listen(port, LOOPBACK, resolve);
  });
}

/** Returns once the server is listening. It then keeps the process alive. */
export async function serve(
  options: { port?: number; json?: boolean },
  context: Context,
): Promise<ExitStatus> {
  if (!existsSync(join(context.appFolder, 'index.html'))) {
    throw new InputError('The app is not built. Run "npm run build" first.');
  }
  // `dev` looks at the disk on each request, so a rebuild shows without a restart.
  const files = sirv(context.appFolder, {
    dev: true,
    etag: true,
    setHeaders: (response, path) => {
      // sirv knows no type for these, and would send an empty one.
      if (/\.(elf|hex)$/.test(path)) response.setHeader('Content-Type', 'application/octet-stream');
    },
  });
  const server = createServer((request, response) => {
    response.setHeader('X-Content-Type-Options', 'nosniff');
    files(request, response);
  });
  await listen(server, options.port ?? DEFAULT_PORT).catch((error: unknown) => {
    if (options.port !== undefined) throw error;
    return listen(server, ANY_FREE_PORT);
  });
  const { port } = server.address() as AddressInfo;
  const url = `http://${LOOPBACK}:${port}/`;
  context.out(
    options.json
      ? formatJson({ url, port })
      : `ThreeBears Explorer is at ${url}\nPress Ctrl+C to stop.\n`,
  );
  return Exit.Ok;
}
