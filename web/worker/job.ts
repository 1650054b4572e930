import { releaseProxy, wrap, type Remote } from 'comlink';
import type { LongWork } from '../core/run/sliced';
import type { Host, Reply, Services } from './host';
import { FRAME_MS, sleep, type Pacer } from './pacer';

/** A worker answers between any two slices, so this much silence means that it is gone. */
const SILENCE_LIMIT_SECONDS = 20;

type ArgumentsOf<Task> = Task extends (...args: infer Args) => unknown ? Args : never;
type Returned<Task> = Task extends (...args: never) => infer Value ? Awaited<Value> : never;
type ResultOf<Task> =
  Returned<Task> extends LongWork<infer Result, unknown> ? Result : Returned<Task>;
type ShownBy<Task> = Returned<Task> extends LongWork<unknown, infer Shown> ? Shown : never;

export interface TaskOptions<Shown> {
  /** Called after a slice, as often as the page can afford to draw. The next slice waits for it. */
  readonly onProgress?: (shown: Shown) => unknown;
  /** Gives up this task alone. The worker lives on. */
  readonly signal?: AbortSignal;
  readonly pacer?: Pacer;
}

/** A worker waits while the page draws, so progress may take only a quarter of the page's time. */
async function restFromDrawing(): Promise<void> {
  const began = performance.now();
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  await sleep(3 * (performance.now() - began - FRAME_MS));
}

let lastAskedAt = 0;

/** Resolves once no worker has been asked for anything for a second, or after half a minute at most. */
export async function whenWorkersRest(): Promise<void> {
  for (let seconds = 0; seconds < 30; seconds++) {
    const since = performance.now();
    await sleep(1000);
    if (lastAskedAt < since) return;
  }
}

/**
 * One worker, which starts with its first task. Aborting `signal` ends it at once, whatever it is
 * doing. If it crashes or falls silent, waiting tasks fail with a message that says so.
 */
export class Job {
  private started: { worker: Worker; host: Remote<Host>; watchdog: number } | undefined;
  private readonly waiting = new Set<(error: Error) => void>();
  private ended: Error | undefined;
  private tasks = 0;

  constructor(readonly signal: AbortSignal) {
    if (signal.aborted) this.end();
    signal.addEventListener('abort', () => this.end(), { once: true });
  }

  /** Rejects, with the cause, when the job ends. */
  get closed(): Promise<never> {
    return new Promise((_, reject) => (this.ended ? reject(this.ended) : this.waiting.add(reject)));
  }

  /** Asks for one slice after another until there is a result. So to pause is just not to ask. */
  async run<Service extends keyof Services, Task extends keyof Services[Service] & string>(
    service: Service,
    task: Task,
    args: ArgumentsOf<Services[Service][Task]>,
    { onProgress, signal, pacer }: TaskOptions<ShownBy<Services[Service][Task]>> = {},
  ): Promise<ResultOf<Services[Service][Task]>> {
    const id = this.tasks++;
    const request = { id, pageUrl: document.baseURI, service, task, args };
    let drawing = false;
    try {
      for (let slices = 0; ; slices++) {
        const maxCycles = pacer && (await pacer.nextSlice());
        signal?.throwIfAborted();
        const reply = await this.ask((host) =>
          slices === 0 ? host.start(request, maxCycles) : host.resume(id, maxCycles),
        );
        if (reply.done) return reply.value as ResultOf<Services[Service][Task]>;
        if (!onProgress || drawing) continue;
        drawing = true;
        await onProgress(reply.value as ShownBy<Services[Service][Task]>);
        void restFromDrawing().then(() => (drawing = false));
      }
    } finally {
      if (!this.ended) void this.started?.host.forget(id);
    }
  }

  end(reason = new Error('The run was cancelled.')): void {
    if (this.ended) return;
    this.ended = reason;
    clearInterval(this.started?.watchdog);
    // Comlink holds a worker until its proxy is collected, and the worker's listeners hold the proxy.
    this.started?.host[releaseProxy]();
    this.started?.worker.terminate();
    for (const fail of this.waiting) fail(reason);
  }

  private ask(request: (host: Remote<Host>) => Promise<unknown>): Promise<Reply> {
    if (this.ended) return Promise.reject(this.ended);
    lastAskedAt = performance.now();
    const { host } = (this.started ??= this.start());
    return new Promise((resolve, reject) => {
      this.waiting.add(reject);
      void (request(host) as Promise<Reply>)
        .then(resolve, reject)
        .finally(() => this.waiting.delete(reject));
    });
  }

  private start(): NonNullable<Job['started']> {
    const worker = new Worker(new URL('./main.worker.ts', import.meta.url), { type: 'module' });
    const host = wrap<Host>(worker);
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      const cause = event.message
        ? `crashed: ${event.message}`
        : 'could not start: its script did not load';
      this.end(new Error(`The simulator's worker ${cause}.`));
    });
    // Ticks are counted, not the clock read, so that a laptop waking from sleep is no crash.
    let silentSeconds = 0;
    worker.addEventListener('message', () => (silentSeconds = 0));
    const watchdog = window.setInterval(() => {
      if (++silentSeconds < SILENCE_LIMIT_SECONDS) return void host.ping();
      this.end(new Error("The simulator's worker stopped answering. It may have crashed."));
    }, 1000);
    return { worker, host, watchdog };
  }
}
