/** From `profile`'s target and options to the run that they ask for. */
import { InputError } from '../core/errors';
import type { OperationName } from '../core/kem/operations';
import { libraryOf } from '../core/kem/schemes';
import { looksLikeSavedRun, MAX_SAVED_RUN_BYTES, openRun } from '../core/profile/saved-run';
import type { SavedRun } from '../core/profile/types';
import { resolveCall, resolveProgram, type RunSource } from '../core/run/resolve';
import { readArguments, type ArgumentOptions } from './arguments';
import type { Context } from './context';
import { assetsIn } from './files';
import { BYTE_OPTIONS, readGivenInputs, type ByteOptions } from './given-inputs';
import { originOf, type TargetOptions } from './target';

export interface SourceOptions extends TargetOptions, ArgumentOptions, ByteOptions {
  readonly op?: OperationName;
}

export function givenByteOption(options: ByteOptions): string | undefined {
  return (Object.keys(BYTE_OPTIONS) as (keyof ByteOptions)[]).find((name) => name in options);
}

/** A saved run stands as it is. A program is started as the options say. */
export async function planRun(
  target: string,
  options: SourceOptions,
  context: Context,
): Promise<RunSource | SavedRun> {
  const origin = await originOf(target, context, MAX_SAVED_RUN_BYTES);
  if (origin.kind === 'file' && origin.bytes && looksLikeSavedRun(origin.bytes))
    return openRun(origin.bytes, target);
  const { scheme, mcu, publicKey, op, seed } = options;
  const subject = {
    origin,
    scheme,
    mcu,
    publicKey,
    op,
    seed,
    function: options.function,
    args: readArguments(options),
  };
  const library = libraryOf(assetsIn(context.appFolder));
  const loaded = await resolveProgram(subject, library);
  const plain = resolveCall(subject, loaded, library);
  const stray = givenByteOption(options);
  if (!stray) return plain;
  if (!plain.expected) throw new InputError(`--${stray} needs --op, to say whose input it is.`);
  const given = readGivenInputs(options, loaded.host.scheme, plain.expected.operation.name);
  return resolveCall({ ...subject, given }, loaded, library);
}
