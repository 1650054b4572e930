/** A profile with the program and inputs that made it, so that it can be replayed as well as read. */
import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';
import * as z from 'zod/mini';
import { toHex } from '../bytes';
import { InputError } from '../errors';
import { decodeTextFile } from '../text-file';
import { fromBase64, toBase64 } from './base64';
import { toJson } from './export';
import { profileSchema } from './profile-schema';
import type { SavedRun } from './types';

export const SAVED_RUN_VERSION = 1;
export const SAVED_RUN_EXTENSION = 'run.json';
export const MAX_SAVED_RUN_BYTES = 96 * 2 ** 20;
const FORMAT = 'threebears-run';

const base64 = z.pipe(z.string(), z.transform(fromBase64));
const headerSchema = z.object({ format: z.literal(FORMAT), version: z.int().check(z.gte(1)) });
const sealedSchema = z.object({ sha256: z.string(), run: z.unknown() });
const runSchema = z.object({
  profile: profileSchema,
  source: z.object({
    name: z.string(),
    bytes: base64,
    mcu: z.optional(z.string()),
    scheme: z.optional(z.string()),
    values: z.optional(z.record(z.string().check(z.regex(/^[0-8]$/)), z.int())),
    start: z.union([
      z.object({ kind: z.literal('reset') }),
      z.object({
        kind: z.literal('call'),
        name: z.string(),
        args: z.array(base64).check(z.maxLength(9)),
        eeprom: z.optional(base64),
      }),
    ]),
  }),
});

/** Of the values, not the text, so that new line ends or indentation do no harm. */
function digest(run: unknown): string {
  return toHex(sha256(utf8ToBytes(JSON.stringify(run))));
}

export function saveRun({ profile, source }: SavedRun): string {
  const { name, mcu, scheme, values, start, bytes } = source;
  const run = {
    profile,
    source: {
      name,
      mcu,
      scheme,
      values,
      start:
        start.kind === 'call'
          ? {
              ...start,
              args: start.args.map(toBase64),
              eeprom: start.eeprom && toBase64(start.eeprom),
            }
          : start,
      bytes: toBase64(bytes),
    },
  };
  return toJson({ format: FORMAT, version: SAVED_RUN_VERSION, sha256: digest(run), run }, 0);
}

/** Whether a file is JSON, and so for `openRun` and not for the ELF and HEX loaders. */
export function looksLikeSavedRun(bytes: Uint8Array): boolean {
  const beforeText = [0x00, 0x09, 0x0a, 0x0d, 0x20, 0xbb, 0xbf, 0xef, 0xfe, 0xff];
  return bytes.subarray(0, 256).find((byte) => !beforeText.includes(byte)) === 0x7b;
}

function attempt<Result>(action: () => Result, message: string): Result {
  try {
    return action();
  } catch {
    throw new InputError(message);
  }
}

/** `name` is what messages call the file. */
export function openRun(contents: Uint8Array | string, name: string): SavedRun {
  if (contents.length > MAX_SAVED_RUN_BYTES) {
    throw new InputError(`${name} is too big: the limit is ${MAX_SAVED_RUN_BYTES / 2 ** 20} MB.`);
  }
  const text = typeof contents === 'string' ? contents : (decodeTextFile(contents) ?? '');
  const file = attempt(
    (): unknown => JSON.parse(text),
    `${name} is truncated or damaged, or is not a saved run: it is not valid JSON.`,
  );
  const { version } = attempt(() => headerSchema.parse(file), `${name} is not a saved run.`);
  if (version > SAVED_RUN_VERSION) {
    throw new InputError(
      `${name} was saved in format version ${version}, and this release reads up to version ${SAVED_RUN_VERSION}. Update ThreeBears Explorer.`,
    );
  }
  const damaged = `${name} is a damaged saved run`;
  const sealed = attempt(() => sealedSchema.parse(file), `${damaged}: a part is missing.`);
  if (sealed.sha256 !== attempt(() => digest(sealed.run), `${damaged}: a part is missing.`)) {
    throw new InputError(`${damaged}: its checksum does not match.`);
  }
  return attempt(() => runSchema.parse(sealed.run), `${damaged}: its contents are not a profile.`);
}
