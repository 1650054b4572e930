import type { Timeline } from '../core/analysis/profile/types';
import type { ResolvedLines } from '../core/program/debug/line-anchors';
import { NO_BREAKPOINTS, type Breakpoints } from '../core/run/history/breakpoints';
import type { LastWrite } from '../core/run/history/writes';
import { clamp } from '../core/base/numbers';
import type { ViewChoice } from '../core/schemes/view-entries';
import type { Anchor } from '../core/run/walk/anchor';
import type { DrawnLane } from '../core/run/walk/lanes';
import type { Move } from '../core/run/walk/moves';
import type { Grain } from '../core/run/walk/walk';
import { Job } from './job';
import type { Frame, Moved, Outline } from './services/debugger';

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

  /** For the move that is on its way to a breakpoint, which may be far. */
  private search: AbortController | undefined;

  /** The job's debugger has given `outline`. */
  constructor(
    private readonly job: Job,
    readonly outline: Outline,
  ) {}

  look(view: ViewChoice, withMachine: boolean, onFrame: (frame: Frame) => void): void {
    this.looking = { view, withMachine };
    this.onFrame = onFrame;
    this.draw();
  }

  seek(position: number): void {
    this.position = clamp(Math.round(position), 0, this.outline.end);
    this.seeks++;
    this.search?.abort();
    this.draw();
  }

  /** A link's cycle holds in the run that the link was made from. In another build its anchor counts. */
  async follow(position: number, anchor: Anchor | undefined): Promise<void> {
    this.seek(position);
    if (!anchor || anchor.runCycles === this.outline.end) return;
    if ((anchor.cycle ?? position) !== position) return;
    const anchored = await this.orClose(this.job.run('debugger', 'positionOf', [anchor]));
    if (anchored !== undefined) this.seek(anchored);
  }

  /** Resolves once the move is made, or to undefined if it was dropped or overtaken. */
  move(move: Move, grain: () => Grain, breakpoints: Breakpoints): Promise<Moved | undefined> {
    if (this.waitingMoves >= MAX_WAITING_MOVES) return Promise.resolve(undefined);
    this.waitingMoves++;
    const seeks = this.seeks;
    this.search?.abort();
    this.search = move.kind === 'run' ? new AbortController() : undefined;
    const signal = this.search?.signal;
    const moved = this.moves.then(async () => {
      const from = { position: this.position, grain: grain() };
      const to = await this.orClose(
        this.job.run('debugger', 'move', [from, move, breakpoints], { signal }),
        signal,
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
    return this.job.run('debugger', 'frame', [position, view, false]);
  }

  /** Where some steps from a position lead, or with −1 the step before. The cursor stays where it is. */
  async positionAfter(position: number, grain: Grain, steps: number): Promise<number> {
    const move: Move = steps < 0 ? { kind: 'back' } : { kind: 'forward', steps };
    return (await this.job.run('debugger', 'move', [{ position, grain }, move, NO_BREAKPOINTS]))
      .position;
  }

  lanes(from: number, to: number): Promise<DrawnLane[] | undefined> {
    return this.orClose(this.job.run('debugger', 'lanes', [from, to]));
  }

  /** The program's own lines for those of a link's breakpoints. */
  resolveLines(linked: readonly string[]): Promise<ResolvedLines> {
    return this.job.run('debugger', 'resolveLines', [linked]);
  }

  anchorLines(lines: readonly string[]): Promise<string[] | undefined> {
    return this.orClose(this.job.run('debugger', 'anchorLines', [lines]));
  }

  /** A finer timeline for a stretch of a profiled run. */
  detail(from: number, to: number, signal: AbortSignal): Promise<Timeline> {
    return this.job.run('debugger', 'detail', [from, to], { signal });
  }

  /** Undefined if nothing has written the byte before the cursor. */
  lastWrite(address: number, signal: AbortSignal): Promise<LastWrite | undefined> {
    return this.job.run('debugger', 'lastWrite', [address, this.position], { signal });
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
        this.job.run('debugger', 'frame', [position, looking.view, looking.withMachine]),
      );
      if (!frame) return;
      if (this.position === position) this.position = frame.position;
      this.onFrame(frame);
    }
    this.drawing = undefined;
  }

  private orClose<T>(request: Promise<T>, signal?: AbortSignal): Promise<T | undefined> {
    return request.catch((error: Error) => {
      if (!signal?.aborted) this.job.end(error);
      return undefined;
    });
  }
}
