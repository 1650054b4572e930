import type { Frame, FrameStack } from './frames';

/** The call stack at one moment. */
export interface StackMoment {
  readonly cycle: number;
  readonly pcWords: number;
  readonly sp: number;
  readonly frames: readonly Frame[];
}

/** The moment of the deepest stack. Its frames are copied only once one of them is about to end. */
export class PeakFinder {
  sp = Infinity;
  private cycle = 0;
  private pcWords = 0;
  private depth = 0;
  private frames: readonly Frame[] | undefined;

  constructor(private readonly stack: FrameStack) {}

  reached(sp: number, pcWords: number, cycle: number): void {
    this.sp = sp;
    this.pcWords = pcWords;
    this.cycle = cycle;
    this.depth = this.stack.depth;
    this.frames = undefined;
  }

  leaving(depth: number): void {
    if (depth <= this.depth) this.frames ??= this.stack.copy(this.depth);
  }

  get moment(): StackMoment {
    const { cycle, pcWords, sp } = this;
    return { cycle, pcWords, sp, frames: this.frames ?? this.stack.copy(this.depth) };
  }
}
