export interface Breakpoints {
  /** As `file:line`, with the file's path as the line table gives it. */
  readonly sourceLines: readonly string[];
  /** Lines of Algorithm 1 or 2, whichever the image runs. */
  readonly algorithmLines: readonly number[];
  /** Data addresses that are watched for writes. */
  readonly bytes: readonly number[];
}

export interface Break {
  readonly cycle: number;
  /** A sentence that says which breakpoint it is. */
  readonly reason: string;
}
