/** Simulation is the slow part of a sweep and of a firmware build, so both spread it over the cores. */
import { availableParallelism } from 'node:os';
import type { MessagePort } from 'node:worker_threads';
import Tinypool from 'tinypool';

/** Gives a task to the script's default export. A port inside the task must be named beside it. */
export type Pool<Task, Result> = (task: Task, ports?: MessagePort[]) => Promise<Result>;

/** Lends `use` a pool that runs `script`. Its threads are stopped when `use` ends or `signal` aborts. */
export async function withPool<Task, Result, Made>(
  script: URL,
  use: (pool: Pool<Task, Result>) => Promise<Made>,
  size = availableParallelism(),
  signal?: AbortSignal,
): Promise<Made> {
  const pool = new Tinypool({
    filename: script.href,
    minThreads: size,
    maxThreads: size,
    // tsx, which runs the build tools, compiles TypeScript for a process but not for a thread.
    ...(script.pathname.endsWith('.ts')
      ? { runtime: 'child_process', serialization: 'advanced' }
      : { execArgv: [] }),
  });
  // tinypool would start new threads for a task that comes after its end.
  let ended = false;
  const run: Pool<Task, Result> = (task, transferList) =>
    ended ? Promise.reject(new Error('The pool has ended.')) : pool.run(task, { transferList });
  let giveUp = (): void => {};
  try {
    return await new Promise((resolve, reject) => {
      giveUp = () => reject(signal?.reason as Error);
      signal?.addEventListener('abort', giveUp);
      use(run).then(resolve, reject);
    });
  } finally {
    ended = true;
    signal?.removeEventListener('abort', giveUp);
    await pool.destroy();
  }
}
