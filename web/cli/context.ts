/** What a command needs from outside, so that tests can supply it. */
export interface Context {
  /** The folder that holds the built app, with firmware/ and host/ in it. */
  readonly appFolder: string;
  readonly out: (text: string) => void;
  readonly error: (text: string) => void;
  /** Replaces the line of progress on a terminal. An empty text clears it. */
  readonly progress: (text: string) => void;
  /** What to start in a thread that measures for `sweep`. Without it, no thread is started. */
  readonly threadScript?: URL;
}

export const Exit = {
  Ok: 0,
  /** The measured program faulted or gave a wrong answer. */
  Failed: 1,
  /** Bad usage, or an input that cannot be read. */
  Usage: 2,
} as const;

export type ExitStatus = (typeof Exit)[keyof typeof Exit];
