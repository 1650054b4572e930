/** From `profile`'s target and options to the run that they ask for. */
import { loadProgram, type KeyPlace } from '../core/avr/program';
import {
  imageNamed,
  imageWithBytes,
  loadHost,
  readExamples,
  readManifest,
} from '../core/catalogue';
import { InputError } from '../core/errors';
import { operationIn } from '../core/kem/calls';
import type { HostBuild } from '../core/kem/host';
import type { Buffers, Operation, OperationName } from '../core/kem/operations';
import { defaultScheme, schemeNamed } from '../core/kem/schemes';
import { completeInputs } from '../core/kem/seed';
import { seededContents } from '../core/leaks/arguments';
import { operationCalled, startOf } from '../core/profile/open';
import { looksLikeSavedRun, MAX_SAVED_RUN_BYTES, openRun } from '../core/profile/saved-run';
import type { RunSource, SavedRun } from '../core/profile/types';
import { readCallArguments, type ArgumentOptions } from './arguments';
import type { Context } from './context';
import { assetsIn, readLimited } from './files';
import { BYTE_OPTIONS, readGivenInputs, type ByteOptions } from './given-inputs';
import { namesFile, requireOptionsFit, type TargetOptions } from './target';

export interface SourceOptions extends TargetOptions, ArgumentOptions, ByteOptions {
  readonly op?: OperationName;
}

/** An operation of `--op`, whose answer the host build can judge. */
export interface Expected {
  readonly host: HostBuild;
  readonly operation: Operation;
  readonly inputs: Buffers;
}

export interface Planned {
  readonly source: RunSource;
  readonly expected?: Expected;
}

type ProgramFile = Pick<RunSource, 'name' | 'bytes' | 'mcu'> & {
  readonly scheme: string;
  readonly keyPlace?: KeyPlace;
};

/** Entry points that are no scheme's operation, and the sizes of their buffers. */
const OTHER_ENTRY_POINTS = new Map([['x25519', [32, 32, 32]]]);

/** An image or example by its id, or else a file. */
async function readTarget(
  name: string,
  options: SourceOptions,
  context: Context,
): Promise<ProgramFile | SavedRun> {
  const read = assetsIn(context.appFolder);
  const [images, examples] = await Promise.all([readManifest(read), readExamples(read)]);
  const given = options.scheme === undefined ? undefined : schemeNamed(options.scheme).name;
  const fallback = defaultScheme(options.op).name;
  if (namesFile(name, images)) {
    const bytes = readLimited(name, MAX_SAVED_RUN_BYTES);
    if (looksLikeSavedRun(bytes)) return openRun(bytes, name);
    const image = imageWithBytes(images, bytes);
    const keyPlace = options.publicKey ?? image?.publicKey;
    return { name, bytes, mcu: options.mcu, scheme: given ?? image?.scheme ?? fallback, keyPlace };
  }
  const example = examples.find(({ id }) => id === name);
  const { file, mcu } = example ?? imageNamed(images, name);
  const image = images.find(({ id }) => id === (example?.image ?? name));
  if (image) requireOptionsFit(name, image, options);
  const bytes = await read(`firmware/${file}`);
  const scheme = image?.scheme ?? given ?? fallback;
  return { name, bytes, mcu: options.mcu ?? mcu, scheme, keyPlace: image?.publicKey };
}

export function givenByteOption(options: ByteOptions): string | undefined {
  return (Object.keys(BYTE_OPTIONS) as (keyof ByteOptions)[]).find((name) => name in options);
}

/** A saved run stands as it is. A program is started as the options say. */
export async function planRun(
  target: string,
  options: SourceOptions,
  context: Context,
): Promise<Planned | SavedRun> {
  const file = await readTarget(target, options, context);
  if ('profile' in file) return file;
  const { keyPlace, ...source } = file;
  const scheme = schemeNamed(file.scheme);
  const given = readCallArguments(options);
  const name = options.function;
  const entryPoint =
    name !== undefined && given.length === 0 ? operationCalled(scheme, name) : undefined;
  const op = options.op ?? entryPoint?.name;

  if (op) {
    const operation = operationIn(
      loadProgram(file.bytes, file.name, file.mcu, keyPlace),
      scheme,
      op,
    );
    const host = await loadHost(assetsIn(context.appFolder), scheme.name);
    const inputs = completeInputs(host, op, options.seed, readGivenInputs(options, scheme, op));
    return {
      source: { ...source, start: startOf(operation, inputs) },
      expected: options.op && { host, operation, inputs },
    };
  }
  const stray = givenByteOption(options);
  if (stray) throw new InputError(`--${stray} needs --op, to say whose input it is.`);
  if (name === undefined) return { source: { ...source, start: { kind: 'reset' } } };

  const sizes = given.length === 0 ? OTHER_ENTRY_POINTS.get(name) : undefined;
  const args =
    sizes?.map((bytes, i) => seededContents(options.seed, i, bytes)) ??
    given.map((argument) => (argument.kind === 'value' ? new Uint8Array() : argument.bytes));
  const values = Object.fromEntries(
    given.flatMap((argument, i) => (argument.kind === 'value' ? [[i, argument.value]] : [])),
  );
  return { source: { ...source, start: { kind: 'call', name, args }, values } };
}
