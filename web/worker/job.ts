import { releaseProxy, wrap, type Remote } from 'comlink';

/** Every request is a short slice of work, so this much silence means that the worker is gone. */
const SILENCE_LIMIT_SECONDS = 20;

/**
 * One worker, for one job. Aborting `signal` ends it at once, whatever it is doing.
 * If it crashes or falls silent, waiting calls fail with a message that says so.
 */
export class Job<Api> {
  private readonly remote: Remote<Api>;
  private readonly waiting = new Set<(error: Error) => void>();
  private ended: Error | undefined;

  constructor(
    private readonly worker: Worker,
    signal: AbortSignal,
  ) {
    this.remote = wrap<Api>(worker);
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      const cause = event.message
        ? `crashed: ${event.message}`
        : 'could not start: its script did not load';
      this.end(new Error(`The simulator's worker ${cause}.`));
    });
    if (signal.aborted) this.end();
    signal.addEventListener('abort', () => this.end(), { once: true });
  }

  /** Rejects, with the cause, when the worker ends. */
  get closed(): Promise<never> {
    return new Promise((_, reject) => (this.ended ? reject(this.ended) : this.waiting.add(reject)));
  }

  /** Asks for one slice after another, and shows the progress of each, until there is a result. */
  async finish<Progress, Result>(
    advance: (api: Remote<Api>) => Promise<IteratorResult<Progress, Result>>,
    show: (progress: Progress) => void,
  ): Promise<Result> {
    for (;;) {
      const step = await this.call(advance);
      if (step.done) return step.value;
      show(step.value);
    }
  }

  call<T>(request: (api: Remote<Api>) => Promise<T>): Promise<T> {
    if (this.ended) return Promise.reject(this.ended);
    return new Promise<T>((resolve, reject) => {
      // Ticks are counted, not the clock read, so that a laptop waking from sleep is no crash.
      let silentSeconds = 0;
      const watchdog = setInterval(() => {
        if (++silentSeconds < SILENCE_LIMIT_SECONDS) return;
        this.end(new Error("The simulator's worker stopped answering. It may have crashed."));
      }, 1000);
      const release = (): void => {
        clearInterval(watchdog);
        this.waiting.delete(fail);
      };
      const fail = (error: Error): void => {
        release();
        reject(error);
      };
      this.waiting.add(fail);
      request(this.remote).then((value) => {
        release();
        resolve(value);
      }, fail);
    });
  }

  end(reason = new Error('The run was cancelled.')): void {
    if (this.ended) return;
    this.ended = reason;
    // Comlink holds a worker until its proxy is collected, and the worker's listeners hold the proxy.
    this.remote[releaseProxy]();
    this.worker.terminate();
    for (const fail of this.waiting) fail(this.ended);
  }
}
