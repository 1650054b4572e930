/** From a subject to its program, the host build that checks it, and the call to make. */
import { loadProgram } from '../program/load';
import { imageNamed, imageWithBytes, parseManifest, type ReadAsset } from './catalogue';
import { InputError, quoted } from '../base/errors';
import { callOf, operationCalled, operationIn, operationsIn } from './kem/calls';
import { identify, type Identified, type Library, type Wanted } from './kem/identify';
import type { HostBuild } from './kem/host';
import type { Operation, OperationName, Buffers } from './kem/operations';
import { findScheme, type Scheme } from './kem/scheme';
import { completeInputs, DEFAULT_SEED, NO_FLIPS } from './kem/seed';
import type { ImageEntry } from './manifest';
import { symbolNamed, withReadableNames } from '../program/names';
import type { Call } from './call';
import { callByName } from './call-by-name';
import { formatLending, parseLending } from './lending-text';
import { requireLending } from './lending';
import { callingOf } from './signature';
import { requireSubject, type PinnedSubject, type Subject } from './subject';

export type { Library };

export interface LoadedProgram extends Identified {
  /** The ELF or Intel HEX file. */
  readonly bytes: Uint8Array;
}

export interface RunSource extends LoadedProgram {
  /** Undefined for a run from reset. */
  readonly call?: Call;
  /** If the call is one of its scheme's operations, whose answer the host build can judge. */
  readonly expected?: {
    readonly operation: Operation;
    readonly inputs: Buffers;
    /** If bits were flipped on the wire: what the inputs would have been without that. */
    readonly unflipped?: Buffers;
  };
}

/** What is known of a program before its file is read as one. */
interface Found {
  readonly bytes: Uint8Array;
  /** What to call the file if it is damaged. */
  readonly path: string;
  readonly mcu?: string;
  /** The image that it is, or is a copy of. */
  readonly image?: ImageEntry;
  /** The image whose code it holds. A self-test has one without being one. */
  readonly builtFrom?: ImageEntry;
}

async function find(subject: Subject, read: ReadAsset): Promise<Found> {
  const { origin } = subject;
  const { images, examples = [] } = await parseManifest(read);
  if (origin.kind === 'file') {
    if (!origin.bytes) throw new InputError(`The file ${quoted(origin.name)} is not open.`);
    const image = imageWithBytes(images, origin.bytes);
    return { bytes: origin.bytes, path: origin.name, image, builtFrom: image };
  }
  if (origin.kind === 'design') {
    const { image, bytes } = origin;
    if (!bytes) throw new InputError(`${image.label} has not been built.`);
    requireSameBuild(subject, image);
    return { bytes, path: image.file, image, builtFrom: image };
  }
  const image = origin.kind === 'image' ? imageNamed(images, origin.name) : undefined;
  const example = examples.find(({ id }) => id === origin.name);
  const entry = image ?? example;
  if (!entry) throw new InputError(`There is no example ${quoted(origin.name)}.`);
  const builtFrom = image ?? images.find(({ id }) => id === example?.image);
  if (builtFrom) requireSameBuild(subject, builtFrom);
  const path = `firmware/${entry.file}`;
  return { bytes: await read(path), path, mcu: entry.mcu, image, builtFrom };
}

/** A subject may describe a file. It cannot make one of our own programs something else. */
function requireSameBuild({ origin, scheme, publicKey }: Subject, image: ImageEntry): void {
  if (scheme !== undefined && scheme !== image.scheme) {
    throw new InputError(`${origin.name} is ${image.scheme}, not ${scheme}.`);
  }
  const place = image.publicKey ?? 'buffer';
  if (publicKey !== undefined && publicKey !== place) {
    throw new InputError(
      `${origin.name} reads the public key from its ${place}, not ${publicKey}.`,
    );
  }
}

/** Each name that a buffer of the subject may have.  */
function bufferNames(
  { program, host }: Identified,
  subject: Subject,
  { schemes }: Library,
): string[] {
  const { function: name, args = [] } = subject;
  const signature = name && callingOf(program, symbolNamed(program, name)).signature;
  const pointers = signature
    ? signature.parameters.filter(({ type }) => type.kind === 'pointer')
    : [];
  return [
    ...[host.scheme, ...schemes]
      .flatMap((scheme) => operationsIn(program, scheme))
      .flatMap((operation) => operation.arguments.map((argument) => argument.name)),
    ...pointers.flatMap((parameter) => parameter.name ?? []),
    ...args.flatMap((text, i) => (/^(secret|public):/.test(text) ? `arg${i + 1}` : [])),
  ];
}

/** The first half of `resolveSubject`, for a caller that makes several calls or must know the scheme first. */
export async function resolveProgram(
  subject: Subject,
  library: Library,
  wanted: Wanted = 'called',
): Promise<LoadedProgram> {
  requireSubject(subject);
  const { read, schemes } = library;
  const asked = subject.scheme === undefined ? undefined : findScheme(schemes, subject.scheme);
  const { bytes, path, mcu, image, builtFrom } = await find(subject, read);
  const keyPlace = subject.publicKey ?? builtFrom?.publicKey;
  const loaded = loadProgram(bytes, path, subject.mcu ?? mcu, keyPlace);
  const { origin, serial } = subject;
  const lend = parseLending(subject.lend);
  const program = { ...(await withReadableNames(loaded)), name: origin.name, serial, lend };
  const known = asked ?? (builtFrom && findScheme(schemes, builtFrom.scheme));
  const identified = await identify(program, known, subject, library, wanted);
  if (lend && !subject.call) requireLending(program, bufferNames(identified, subject, library));
  return { bytes, image, ...identified };
}

function unflippedInputs(
  host: HostBuild,
  op: OperationName,
  subject: Subject,
): Buffers | undefined {
  const { seed, given, flips } = subject;
  if (!flips?.pk.length && !(op === 'decaps' && flips?.ct.length)) return undefined;
  try {
    return completeInputs(host, op, seed, given, NO_FLIPS);
  } catch (error) {
    // A flip can mend a pasted key, from which no capsule would have been made.
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** An entry point's buffers go by its own names for them, and lie where it looks for them. */
function withNames(call: Call, entryPoint: Operation | undefined): Call {
  if (!entryPoint) return call;
  const args = call.args.map((argument, i) => {
    const own = entryPoint.arguments.at(i);
    if (argument.kind === 'value') return argument;
    return { ...argument, name: own?.name, ...(own?.port && { port: own.port }) };
  });
  return { ...call, args };
}

/** The second half of `resolveSubject`. */
export function resolveCall(
  subject: Subject,
  loaded: LoadedProgram,
  { schemes }: Library,
): RunSource {
  const { program, host } = loaded;
  const { seed, given = {}, flips, args = [] } = subject;
  const name = subject.call?.name ?? subject.function;
  const entryPointOf = (scheme: Scheme): Operation | undefined =>
    name === undefined ? undefined : operationCalled(program, scheme, name);
  const entryPoint = entryPointOf(host.scheme);
  const unspecified = !subject.call && args.length === 0;

  const op = subject.op ?? (unspecified ? entryPoint?.name : undefined);
  if (op) {
    const operation = operationIn(program, host.scheme, op);
    const inputs = completeInputs(host, op, seed, given, flips);
    const expected = { operation, inputs, unflipped: unflippedInputs(host, op, subject) };
    return { ...loaded, call: callOf(operation, inputs), expected };
  }
  const stray = Object.keys(given).find((input) => given[input]);
  if (stray) throw new InputError(`--${stray} needs --op, to say whose input it is.`);
  if (name === undefined) return loaded;

  // Another scheme's kernel has no host build here to check it, but its buffers' sizes are known.
  const kernel = unspecified ? schemes.map(entryPointOf).find(Boolean) : undefined;
  const texts = kernel?.arguments.map(({ bytes }) => `public:${bytes}`) ?? args;
  const call = subject.call ?? {
    ...callByName(program, name, texts, seed),
    eeprom: entryPoint?.inEeprom && completeInputs(host, 'encaps', seed).pk,
  };
  return { ...loaded, call: withNames(call, entryPoint) };
}

export async function resolveSubject(subject: Subject, library: Library): Promise<RunSource> {
  return resolveCall(subject, await resolveProgram(subject, library), library);
}

export function pin({ program, bytes, host, call, schemeGuessed }: RunSource): PinnedSubject {
  return {
    origin: { kind: 'file', name: program.name, bytes },
    mcu: program.chip.name,
    scheme: schemeGuessed ? undefined : host.scheme.name,
    lend: program.lend && formatLending(program.lend),
    call,
    serial: program.serial,
    seed: DEFAULT_SEED,
  };
}
