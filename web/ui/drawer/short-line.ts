import type { SourceLine } from '../../core/program/debug/lines';

/** `file:line`, without the file's folders. */
export function shortLine({ file, line }: SourceLine): string {
  return `${file.split(/[\\/]/).at(-1)}:${line}`;
}
