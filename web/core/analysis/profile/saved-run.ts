/** A profile with the program and inputs that made it, so that it can be replayed as well as read. */
import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';
import { base64 } from '@scure/base';
import * as z from 'zod/mini';
import { toJson } from '../../base/table';
import { toHex } from '../../base/bytes';
import { attempt, ENCODING_ADVICE, InputError } from '../../base/errors';
import { DEFAULT_SEED } from '../../run/kem/seed';
import { contentsOf, type CallArgument } from '../../run/call';
import type { PinnedSubject } from '../../run/subject';
import { parseProfile } from './profile-schema';
import type { Profile } from './types';

export interface SavedRun {
  readonly profile: Profile;
  /** With this, a profiler can repeat the run for the drawer. */
  readonly subject: PinnedSubject;
}

export const SAVED_RUN_VERSION = 1;
export const SAVED_RUN_EXTENSION = 'run.json';
export const MAX_SAVED_RUN_BYTES = 96 * 2 ** 20;
const FORMAT = 'threebears-run';
/** Some DOS tools end a file with it. */
const CTRL_Z = '\x1a';

const bytesSchema = z.pipe(z.string(), z.transform(base64.decode));
const headerSchema = z.object({ format: z.literal(FORMAT), version: z.int().check(z.gte(1)) });
const sealedSchema = z.object({ sha256: z.string(), run: z.unknown() });
const runSchema = z.object({
  profile: z.pipe(z.unknown(), z.transform(parseProfile)),
  source: z.object({
    name: z.string(),
    bytes: bytesSchema,
    mcu: z.optional(z.string()),
    scheme: z.optional(z.string()),
    values: z.optional(z.record(z.string().check(z.regex(/^[0-8]$/)), z.int())),
    start: z.union([
      z.object({ kind: z.literal('reset') }),
      z.object({
        kind: z.literal('call'),
        name: z.string(),
        args: z.array(bytesSchema).check(z.maxLength(9)),
        eeprom: z.optional(bytesSchema),
      }),
    ]),
  }),
});

/** Of the values, not the text, so that new line ends or indentation do no harm. */
function digest(run: unknown): string {
  return toHex(sha256(utf8ToBytes(JSON.stringify(run))));
}

type StoredSource = z.infer<typeof runSchema>['source'];

/** The file has one buffer for each argument, and those that are numbers apart, by position. */
function storedSource({
  origin,
  mcu,
  scheme,
  call,
}: PinnedSubject): z.input<typeof runSchema>['source'] {
  const values = call?.args.flatMap((arg, i) =>
    arg.kind === 'value' ? [[i, arg.value] as const] : [],
  );
  return {
    name: origin.name,
    mcu,
    scheme,
    values: values && Object.fromEntries(values),
    start: call
      ? {
          kind: 'call',
          name: call.name,
          args: call.args.map((arg) => base64.encode(contentsOf(arg))),
          eeprom: call.eeprom && base64.encode(call.eeprom),
        }
      : { kind: 'reset' },
    bytes: base64.encode(origin.bytes),
  };
}

function subjectOf({ name, bytes, mcu, scheme, start, values }: StoredSource): PinnedSubject {
  const argument = (contents: Uint8Array, i: number): CallArgument =>
    values?.[i] === undefined
      ? { kind: 'public', bytes: contents }
      : { kind: 'value', value: values[i] };
  const call =
    start.kind === 'call'
      ? { name: start.name, args: start.args.map(argument), eeprom: start.eeprom }
      : undefined;
  return { origin: { kind: 'file', name, bytes }, mcu, scheme, call, seed: DEFAULT_SEED };
}

export function saveRun({ profile, subject }: SavedRun): string {
  const run = { profile, source: storedSource(subject) };
  return toJson({ format: FORMAT, version: SAVED_RUN_VERSION, sha256: digest(run), run }, 0);
}

/** Whether a file is JSON, and so for `openRun` and not for the ELF and HEX loaders. */
export function looksLikeSavedRun(bytes: Uint8Array): boolean {
  return /^[\s\0]*\{/.test(legacyHookDecode(bytes.subarray(0, 256)));
}

/** `name` is what messages call the file. */
export function openRun(contents: Uint8Array | string, name: string): SavedRun {
  if (contents.length > MAX_SAVED_RUN_BYTES) {
    throw new InputError(`${name} is too big: the limit is ${MAX_SAVED_RUN_BYTES / 2 ** 20} MB.`);
  }
  const text = typeof contents === 'string' ? contents : legacyHookDecode(contents);
  if (text.includes('\0')) {
    throw new InputError(
      `${name} is damaged: it holds bytes that are not text. ${ENCODING_ADVICE}`,
    );
  }
  const file = attempt(
    (): unknown => JSON.parse(text.endsWith(CTRL_Z) ? text.slice(0, -1) : text),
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
  const run = attempt(
    () => runSchema.parse(sealed.run),
    `${damaged}: its contents are not a profile.`,
  );
  return { profile: run.profile, subject: subjectOf(run.source) };
}
