/** A worker's side of every job. It works only when asked, one slice at a time. */
import { libraryOf } from '../core/schemes/schemes';
import { nextSlice, type LongWork } from '../core/run/sliced';
import type { Library } from '../core/run/resolve';
import { assetsAt } from './assets';
import { sleep } from './pacer';
import { ChipService } from './services/chip';

/** Each method of a service is a task that the page can ask for. Only the first page's loads at once. */
const SERVICES = {
  chip: (library: Library) => Promise.resolve(new ChipService(library)),
  debugger: async (library: Library) => new (await import('./services/debugger')).Debugger(library),
  checks: async (library: Library) => new (await import('./services/checks')).Checks(library),
  tradeoffs: async (library: Library) =>
    new (await import('./services/tradeoffs')).Tradeoffs(library),
  designs: async (library: Library) => new (await import('./services/designs')).Designs(library),
  workbench: async (library: Library) =>
    new (await import('./services/workbench')).Workbench(library),
  tasks: async () => new (await import('./services/tasks')).Tasks(),
  attacks: async (library: Library) => new (await import('./services/attacks')).Attacks(library),
  uno: async (library: Library) => new (await import('./services/uno')).Uno(library),
  lab: async (library: Library) => new (await import('./services/lab')).Lab(library),
};

export type Services = {
  [Name in keyof typeof SERVICES]: Awaited<ReturnType<(typeof SERVICES)[Name]>>;
};

export interface Request {
  readonly id: number;
  /** Where the page is, and so its files. */
  readonly pageUrl: string;
  readonly service: keyof Services;
  readonly task: string;
  readonly args: readonly unknown[];
}

export type Reply = IteratorResult<unknown, unknown>;

type Tasks = Record<string, (...args: readonly unknown[]) => unknown>;

function isWork(value: unknown): value is LongWork<unknown, unknown> {
  return value instanceof Object && 'next' in value;
}

export class Host {
  private readonly services: Partial<Record<keyof Services, Promise<object>>> = {};
  private readonly unfinished = new Map<number, LongWork<unknown, unknown>>();

  /** A task gives its result at once, or is `LongWork`, of which this does the first slice. */
  async start({ id, pageUrl, service, task, args }: Request, maxCycles?: number): Promise<Reply> {
    // The pause lets pings be answered while a file's scheme is recognised.
    this.services[service] ??= SERVICES[service](libraryOf(assetsAt(pageUrl), () => sleep(0)));
    const value = await ((await this.services[service]) as Tasks)[task](...args);
    if (!isWork(value)) return { done: true, value };
    this.unfinished.set(id, value);
    return this.resume(id, maxCycles);
  }

  resume(id: number, maxCycles?: number): Promise<Reply> {
    return nextSlice(this.unfinished.get(id) as LongWork<unknown, unknown>, maxCycles);
  }

  forget(id: number): void {
    this.unfinished.delete(id);
  }

  /** Shows that it is alive while a task waits for a slow download. */
  ping(): void {}
}
