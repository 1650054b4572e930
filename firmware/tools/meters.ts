/** Simulation is most of a build, so it runs in one process for each core. */
import { fork, type ChildProcess } from 'node:child_process';
import { availableParallelism } from 'node:os';
import type { OperationName } from '../../web/core/kem/operations';
import { BuildError } from './toolchain';
import type { Variant } from './variants';

export interface Request {
  readonly variant: Variant;
  readonly elf: Uint8Array;
  readonly wasm: Uint8Array;
  readonly op: OperationName;
  readonly seed?: string;
}

export interface Reading {
  readonly cycles: number;
  readonly stackBytes: number;
  readonly bufferBytes: number;
  /** The depth that had been reached when the wiping began, if it did. */
  readonly workStackBytes: number | undefined;
  /** Why the answer is not the host build's. */
  readonly failure: string | undefined;
}

export type Reply = { readonly reading: Reading } | { readonly error: string };

export class Meters {
  private readonly all: ChildProcess[] = [];
  private readonly idle: ChildProcess[] = [];
  private readonly waiting: ((meter: ChildProcess) => void)[] = [];
  private closed = false;

  async measure(request: Request): Promise<Reading> {
    const meter = await this.take();
    const reply = await new Promise<Reply>((resolve) => {
      meter.removeAllListeners('exit').once('message', resolve);
      meter.once('exit', () => resolve({ error: 'The simulator stopped without an answer.' }));
      meter.send(request);
    });
    if ('error' in reply) {
      throw new BuildError(`${request.variant.id}, ${request.op}: ${reply.error}`);
    }
    const next = this.waiting.shift();
    if (next) next(meter);
    else this.idle.push(meter);
    return reply.reading;
  }

  close(): void {
    this.closed = true;
    for (const meter of this.all) meter.kill();
  }

  private take(): Promise<ChildProcess> {
    if (this.closed) return Promise.reject(new BuildError('The build has stopped.'));
    const meter = this.idle.pop() ?? this.start();
    return meter ? Promise.resolve(meter) : new Promise((resolve) => this.waiting.push(resolve));
  }

  private start(): ChildProcess | undefined {
    if (this.all.length >= availableParallelism()) return undefined;
    const meter = fork(new URL('meter.ts', import.meta.url), { serialization: 'advanced' });
    this.all.push(meter);
    return meter;
  }
}
