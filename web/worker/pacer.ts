export const FRAME_MS = 25;

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Decides when a run may go on, and how far: at full speed, at a real chip's, or not for now. */
export class Pacer {
  private clockMHz: number | undefined;
  private resume: (() => void) | undefined;
  private paused: Promise<void> | undefined;
  private lastSliceAt: number | undefined;

  /** Undefined means full speed. */
  setClock(clockMHz: number | undefined): void {
    this.clockMHz = clockMHz;
    this.lastSliceAt = undefined;
  }

  setPaused(paused: boolean): void {
    if (paused) {
      this.paused ??= new Promise((resolve) => (this.resume = resolve));
      return;
    }
    this.resume?.();
    this.paused = undefined;
    this.lastSliceAt = undefined;
  }

  /** Waits until the run may go on, and gives the cycles that it may take. */
  async nextSlice(): Promise<number> {
    if (this.clockMHz !== undefined) {
      const due = (this.lastSliceAt ?? performance.now()) + FRAME_MS;
      await sleep(due - performance.now());
    }
    await this.paused;
    if (this.clockMHz === undefined) return Infinity;
    const now = performance.now();
    // Time lost to a slow computer or a hidden tab is not made up in one leap.
    const elapsedMs = Math.min(now - (this.lastSliceAt ?? now - FRAME_MS), 4 * FRAME_MS);
    this.lastSliceAt = now;
    return Math.ceil(elapsedMs * this.clockMHz * 1000);
  }
}
