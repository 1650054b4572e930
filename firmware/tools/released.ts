/** firmware/released.json: the digests of the first release's programs, which never change. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import type { Program } from '../../web/core/program/program';
import { flashDigest } from '../../web/core/program/debug/released-lines';
import { FIRMWARE_DIR } from './toolchain';

const releasedSchema = z.object({
  /** Its public/ holds the released files. */
  commit: z.string(),
  /** The SHA-256 digests of each image and example, by its id. */
  programs: z.record(
    z.string(),
    z.object({
      elf: z.string(),
      /** Of the output of `avr-objcopy -O binary`. Links hold cycle numbers in this code. */
      flash: z.string(),
      /** Of the line table: `file:line` for each word of flash, joined by line breaks. */
      lines: z.string(),
    }),
  ),
  /** The digest of the flash of each image that was released after those. */
  laterFlash: z.record(z.string(), z.string()),
});

export const RELEASED = releasedSchema.parse(
  JSON.parse(readFileSync(join(FIRMWARE_DIR, 'released.json'), 'utf8')),
);

/** The digest of the released ELF that has this program's code, if one has. */
export function releasedElfDigest(program: Program): string | undefined {
  const digest = flashDigest(program);
  return Object.values(RELEASED.programs).find(({ flash }) => flash === digest)?.elf;
}
