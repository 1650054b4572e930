import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, vi } from 'vitest';
import { Host, type Request } from '../../web/worker/host';
import type { Job } from '../../web/worker/job';

const pageUrl = new URL('../../public/', import.meta.url).href;

/** Gives jobs whose worker's side runs in this thread, and reads the committed files. */
export function useLocalJobs(): () => Job {
  beforeAll(() => {
    vi.stubGlobal('fetch', (url: URL) => Promise.resolve(new Response(readFileSync(url))));
  });
  afterAll(() => vi.unstubAllGlobals());
  return () => {
    const host = new Host();
    let tasks = 0;
    const run = async (service: Request['service'], task: string, args: unknown[]) => {
      const id = tasks++;
      let reply = await host.start({ id, pageUrl, service, task, args });
      while (!reply.done) reply = await host.resume(id);
      return structuredClone(reply.value);
    };
    return { run, end: (error: Error) => Promise.reject(error) } as unknown as Job;
  };
}
