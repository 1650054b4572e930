import { messageOf } from '../core/base/errors';

const READING: Readonly<Partial<Record<string, string>>> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
};

const CAUSES = {
  reading: READING,
  writing: {
    ...READING,
    ENOENT: 'its folder does not exist',
    ENOTDIR: 'its folder is a file',
    EEXIST: 'its folder is a file',
    ENOSPC: 'the disk is full',
    EROFS: 'its disk is read-only',
  } as typeof READING,
};

/** Why a file could not be used, to follow a colon. */
export function causeOf(error: unknown, when: keyof typeof CAUSES): string {
  return CAUSES[when][(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
}
