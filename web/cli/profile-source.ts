/** From `profile`'s target and options to the run that they ask for. */
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { MAX_ELF_BYTES } from '../core/avr/elf';
import { imageNamed, loadHost, readExamples, readManifest } from '../core/catalogue';
import { InputError } from '../core/errors';
import type { HostBuild } from '../core/kem/host';
import { initialContents, operationOf } from '../core/kem/operations';
import type { Buffers, Operation, OperationName } from '../core/kem/operations';
import { schemeNamed } from '../core/kem/schemes';
import { completeInputs } from '../core/kem/seed';
import { seededContents } from '../core/leaks/arguments';
import { operationCalled } from '../core/profile/open';
import { looksLikeSavedRun, MAX_SAVED_RUN_BYTES, openRun } from '../core/profile/saved-run';
import type { RunSource, SavedRun } from '../core/profile/types';
import { readCallArguments, type ArgumentOptions } from './arguments';
import type { Context } from './context';
import { assetsIn, readLimited } from './files';
import { BYTE_OPTIONS, readGivenInputs, type ByteOptions } from './given-inputs';
import { DEFAULT_SCHEME, type TargetOptions } from './target';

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

type ProgramFile = Pick<RunSource, 'name' | 'bytes' | 'mcu'> & { readonly scheme: string };

/** Entry points that are no scheme's operation, and the sizes of their buffers. */
const OTHER_ENTRY_POINTS = new Map([['x25519', [32, 32, 32]]]);

/** An image or example by its id, or else a file. */
async function readTarget(
  name: string,
  options: TargetOptions,
  context: Context,
): Promise<ProgramFile | SavedRun> {
  const read = assetsIn(context.appFolder);
  const [images, examples] = await Promise.all([readManifest(read), readExamples(read)]);
  const given = options.scheme === undefined ? undefined : schemeNamed(options.scheme).name;
  const isFile = !images.some(({ id }) => id === name) && (existsSync(name) || /[./\\]/.test(name));
  if (isFile) {
    const bytes = readLimited(name, MAX_SAVED_RUN_BYTES);
    if (looksLikeSavedRun(bytes)) return openRun(bytes, name);
    const digest =
      bytes.length > MAX_ELF_BYTES ? '' : createHash('sha256').update(bytes).digest('hex');
    const scheme = given ?? images.find(({ sha256 }) => sha256 === digest)?.scheme;
    return { name, bytes, mcu: options.mcu, scheme: scheme ?? DEFAULT_SCHEME };
  }
  const example = examples.find(({ id }) => id === name);
  const { file, mcu } = example ?? imageNamed(images, name);
  const scheme = images.find(({ id }) => id === (example?.image ?? name))?.scheme;
  if (given && scheme && given !== scheme)
    throw new InputError(`${name} is ${scheme}, not ${given}.`);
  const bytes = await read(`firmware/${file}`);
  return { name, bytes, mcu: options.mcu ?? mcu, scheme: scheme ?? given ?? DEFAULT_SCHEME };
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
  const scheme = schemeNamed(file.scheme);
  const given = readCallArguments(options);
  const name = options.function;
  const entryPoint =
    name !== undefined && given.length === 0 ? operationCalled(scheme, name) : undefined;
  const operation = options.op ? operationOf(scheme, options.op) : entryPoint;

  if (operation) {
    const host = await loadHost(assetsIn(context.appFolder), scheme.name);
    const op = operation.name;
    const inputs = completeInputs(host, op, options.seed, readGivenInputs(options, scheme, op));
    const args = initialContents(operation, inputs);
    return {
      source: { ...file, start: { kind: 'call', name: operation.symbol, args } },
      expected: options.op && { host, operation, inputs },
    };
  }
  const stray = givenByteOption(options);
  if (stray) throw new InputError(`--${stray} needs --op, to say whose input it is.`);
  if (name === undefined) return { source: { ...file, start: { kind: 'reset' } } };

  const sizes = given.length === 0 ? OTHER_ENTRY_POINTS.get(name) : undefined;
  const args =
    sizes?.map((bytes, i) => seededContents(options.seed, i, bytes)) ??
    given.map((argument) => (argument.kind === 'value' ? new Uint8Array() : argument.bytes));
  const values = Object.fromEntries(
    given.flatMap((argument, i) => (argument.kind === 'value' ? [[i, argument.value]] : [])),
  );
  return { source: { ...file, start: { kind: 'call', name, args }, values } };
}
