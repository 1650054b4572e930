/** A profile with the program and inputs that made it, so that it can be replayed as well as read. */
import { utf8ToBytes } from '@noble/hashes/utils.js';
import { base64 } from '@scure/base';
import * as z from 'zod/mini';
import { toJson } from '../../base/table';
import { recordOf } from '../../base/collections';
import { sha256Of } from '../../base/bytes';
import { attempt, ENCODING_ADVICE, InputError } from '../../base/errors';
import { DEFAULT_SEED } from '../../run/kem/seed';
import { fileText } from '../../base/text';
import { requireSerialSize } from '../../program/serial-input';
import { MAX_ARGUMENTS } from '../../run/call';
import type { PinnedSubject } from '../../run/subject';
import { parseProfile } from './profile-schema';
import { upgradeVersion1, VERSION_1_ORDERS, type KeyOrder } from './saved-run-v1';
import type { Profile } from './types';

export interface SavedRun {
  readonly profile: Profile;
  /** With this, a profiler can repeat the run for the drawer. */
  readonly subject: PinnedSubject;
}

const SAVED_RUN_VERSION = 2;
export const SAVED_RUN_EXTENSION = 'run.json';
const MAX_MEGABYTES = 96;
export const MAX_SAVED_RUN_BYTES = MAX_MEGABYTES * 2 ** 20;
const FORMAT = 'threebears-run';

const bytesSchema = z.codec(z.string(), z.custom<Uint8Array>(), {
  decode: base64.decode,
  encode: base64.encode,
});
const count = z.int().check(z.gte(0));
const optionalText = z.optional(z.string());
const headerSchema = z.object({ format: z.literal(FORMAT), version: z.int().check(z.gte(1)) });
const sealedSchema = z.object({ sha256: z.string(), run: z.unknown() });
const argumentSchema = z.union([
  z.object({ kind: z.literal('value'), value: z.int() }),
  z.object({
    kind: z.enum(['secret', 'public']),
    bytes: bytesSchema,
    byValue: z.optional(z.boolean()),
    name: optionalText,
    parameter: optionalText,
    publicParts: z.optional(z.array(z.object({ start: count, bytes: count }))),
    gapBytes: z.optional(count),
    port: z.optional(z.enum(['in', 'out'])),
  }),
]);
const callSchema = z.object({
  name: z.string(),
  args: z.array(argumentSchema).check(z.maxLength(MAX_ARGUMENTS)),
  eeprom: z.optional(bytesSchema),
  variadic: z.optional(z.boolean()),
  junk: z.optional(count),
  fromReset: z.optional(z.boolean()),
  warnings: z.optional(z.array(z.object({ kind: z.string(), message: z.string() }))),
});
const sourceSchema = z.object({
  name: z.string(),
  bytes: bytesSchema,
  mcu: optionalText,
  scheme: optionalText,
  lend: z.optional(z.array(z.string())),
  /** The call. Without one, it ran from reset. */
  start: z.optional(callSchema),
  serial: z.optional(z.array(z.object({ cycle: count, bytes: bytesSchema }))),
});
const runSchema = z.object({
  profile: z.pipe(z.unknown(), z.transform(parseProfile)),
  source: sourceSchema,
});

const SORTED: KeyOrder = (object) => Object.keys(object).sort();

/** Of the values, not the text, so that new line ends, indentation or sorted keys do no harm. */
function digest(run: unknown, order: KeyOrder): string {
  const text = JSON.stringify(run, (_, value: unknown) => {
    if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
    const object = value as Record<string, unknown>;
    return recordOf(order(object), (key) => object[key]);
  });
  return sha256Of(text);
}

/** Refuses to write what `openRun` would refuse to read. */
export function saveRun({ profile, subject }: SavedRun): string {
  const { name, bytes } = subject.origin;
  const source = { ...subject, name, bytes, start: subject.call };
  const unsaved = `This run of ${name} cannot be saved`;
  const run = attempt(
    () => ({
      profile: parseProfile(profile),
      source: z.encode(sourceSchema, source as z.output<typeof sourceSchema>),
    }),
    `${unsaved}: its figures do not fit together, so the file is probably damaged.`,
  );
  const sha256 = digest(run, SORTED);
  const text = toJson({ format: FORMAT, version: SAVED_RUN_VERSION, sha256, run }, 0);
  if (utf8ToBytes(text).length > MAX_SAVED_RUN_BYTES) {
    throw new InputError(`${unsaved}: it would pass the limit of ${MAX_MEGABYTES} MB.`);
  }
  return text;
}

/** Whether a file is JSON, and so for `openRun` and not for the ELF and HEX loaders. */
export function looksLikeSavedRun(bytes: Uint8Array): boolean {
  return /^[\s\0]*\{/.test(fileText(bytes.subarray(0, 256)));
}

/** `name` is what messages call the file. */
export function openRun(contents: Uint8Array | string, name: string): SavedRun {
  if (contents.length > MAX_SAVED_RUN_BYTES) {
    throw new InputError(`${name} is too big: the limit is ${MAX_MEGABYTES} MB.`);
  }
  const text = fileText(contents);
  if (text.includes('\0')) {
    throw new InputError(
      `${name} is damaged: it holds bytes that are not text. ${ENCODING_ADVICE}`,
    );
  }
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
  const matches = (order: KeyOrder): boolean =>
    sealed.sha256 === attempt(() => digest(sealed.run, order), `${damaged}: a part is missing.`);
  if (!(version === 1 ? VERSION_1_ORDERS : [SORTED]).some(matches)) {
    throw new InputError(`${damaged}: its checksum does not match.`);
  }
  const { profile, source } = attempt(
    () => runSchema.parse(version === 1 ? upgradeVersion1(sealed.run) : sealed.run),
    `${damaged}: its contents are not a profile.`,
  );
  const { name: programName, bytes, start: call, ...rest } = source;
  requireSerialSize(rest.serial ?? []);
  const origin = { kind: 'file', name: programName, bytes } as const;
  return { profile, subject: { ...rest, origin, call, seed: DEFAULT_SEED } };
}
