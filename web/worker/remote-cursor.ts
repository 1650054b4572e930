import type { ImageEntry } from '../core/catalogue';
import type { Breakpoints } from '../core/history/breakpoints';
import type { LastWrite } from '../core/history/writes';
import type { StepSubject, ViewChoice } from '../core/links/step-link';
import { clamp } from '../core/numbers';
import type { DrawnLane } from '../core/walk/lanes';
import type { Move } from '../core/walk/moves';
import type { Grain } from '../core/walk/walk';
import { Job } from './job';
import type { Frame, Moved, Outline, Stepper } from './stepper';

/** Key repeat can outrun a slow computer. Moves past this many are dropped, so letting go stops. */
const MAX_WAITING_MOVES = 64;

/**
 * The page's handle on a recorded run in a worker. Moves happen in order, each from where the last
 * one ended. Frames are drawn one at a time, always for the latest position, so none pile up.
 */
export class RemoteCursor {
  position = 0;
  private looking: { view: ViewChoice; withMachine: boolean } | undefined;
  private stale = false;
  private drawing: Promise<void> | undefined;
  private moves: Promise<unknown> = Promise.resolve();
  private waitingMoves = 0;
  private seeks = 0;
  private onFrame: (frame: Frame) => void = () => {};

  private constructor(
    private readonly job: Job<Stepper>,
    readonly outline: Outline,
  ) {}

  static async record(
    subject: StepSubject,
    images: readonly ImageEntry[],
    signal: AbortSignal,
    onProgress: (cycles: number) => void,
  ): Promise<RemoteCursor> {
    const job = new Job<Stepper>(
      new Worker(new URL('./stepper.worker.ts', import.meta.url), { type: 'module' }),
      signal,
    );
    await job.call((stepper) => stepper.open(document.baseURI, subject, images));
    for (;;) {
      const cycles = await job.call<number | undefined>((stepper) => stepper.record());
      if (cycles === undefined)
        return new RemoteCursor(job, await job.call((stepper) => stepper.outline()));
      onProgress(cycles);
    }
  }

  /** Rejects with the cause when the worker ends. A request that fails ends it. */
  get closed(): Promise<never> {
    return this.job.closed;
  }

  look(view: ViewChoice, withMachine: boolean, onFrame: (frame: Frame) => void): void {
    this.looking = { view, withMachine };
    this.onFrame = onFrame;
    this.draw();
  }

  seek(position: number): void {
    this.position = clamp(Math.round(position), 0, this.outline.end);
    this.seeks++;
    this.draw();
  }

  /** Resolves once the move is made, or to undefined if it was dropped or overtaken by a seek. */
  move(move: Move, grain: () => Grain, breakpoints: Breakpoints): Promise<Moved | undefined> {
    if (this.waitingMoves >= MAX_WAITING_MOVES) return Promise.resolve(undefined);
    this.waitingMoves++;
    const seeks = this.seeks;
    const moved = this.moves.then(async () => {
      const from = { position: this.position, grain: grain() };
      const to = await this.orClose(
        this.job.call((stepper) => stepper.move(from, move, breakpoints)),
      );
      this.waitingMoves--;
      if (!to || seeks !== this.seeks) return undefined;
      this.position = to.position;
      this.draw();
      return to;
    });
    this.moves = moved;
    return moved;
  }

  /** Resolves when the frame for the present position has been delivered. */
  async drawn(): Promise<void> {
    await this.drawing;
  }

  /** The frame at any position. The cursor stays where it is. */
  frameAt(position: number, view: ViewChoice): Promise<Frame> {
    return this.job.call((stepper) => stepper.frame(position, view, false));
  }

  /** Where some steps from a position lead. The cursor stays where it is. */
  async positionAfter(position: number, grain: Grain, steps: number): Promise<number> {
    const move = { kind: 'forward', steps } as const;
    const none = { sourceLines: [], algorithmLines: [], bytes: [] };
    return (await this.job.call((stepper) => stepper.move({ position, grain }, move, none)))
      .position;
  }

  lanes(from: number, to: number): Promise<DrawnLane[] | undefined> {
    return this.orClose(this.job.call((stepper) => stepper.lanes(from, to)));
  }

  lastWrite(address: number): Promise<LastWrite | undefined> {
    return this.orClose(
      this.job.call<LastWrite | undefined>((stepper) => stepper.lastWrite(address, this.position)),
    );
  }

  private draw(): void {
    this.stale = true;
    if (this.looking) this.drawing ??= this.drawUntilCurrent();
  }

  private async drawUntilCurrent(): Promise<void> {
    while (this.stale && this.looking) {
      this.stale = false;
      const { position, looking } = this;
      const frame = await this.orClose(
        this.job.call((stepper) => stepper.frame(position, looking.view, looking.withMachine)),
      );
      if (!frame) return;
      if (this.position === position) this.position = frame.position;
      this.onFrame(frame);
    }
    this.drawing = undefined;
  }

  private orClose<T>(request: Promise<T>): Promise<T | undefined> {
    return request.catch((error: Error) => {
      this.job.end(error);
      return undefined;
    });
  }
}
