/** The `--arg` option, which `profile` and `leaks` share. */
import { Option } from 'commander';
import { InputError, quoted } from '../core/errors';
import { parseBufferLength, parseValue, seededContents } from '../core/leaks/arguments';
import { MAX_ARGUMENTS, type CallArgument } from '../core/run/call';
import { readBytesOption } from './files';

export interface ArgumentOptions {
  readonly function?: string;
  readonly arg?: readonly string[];
  readonly seed: string;
}

export const ARGUMENT_HELP = `
Each --arg is the function's next argument:
  secret:16, public:16   a pointer to 16 bytes that come from the seed
  secret:4=00c0ffee      a pointer to these bytes; =@file reads hex text or raw bytes
  value:16               the number 16 itself, such as a length`;

export function argumentOption(): Option {
  return new Option('--arg <KIND:N>', 'an argument of --function; repeat it for each').argParser(
    (text, earlier: readonly string[] | undefined) => [...(earlier ?? []), text],
  );
}

export function readCallArguments(options: ArgumentOptions): CallArgument[] {
  const { arg = [], seed } = options;
  if (arg.length > 0 && options.function === undefined) {
    throw new InputError('--arg needs --function, to say whose argument it is.');
  }
  if (arg.length > MAX_ARGUMENTS) {
    throw new InputError(`There are too many --arg: the limit is ${MAX_ARGUMENTS}.`);
  }
  return arg.map((text, i) => readArgument(text, i, seed));
}

function readArgument(text: string, index: number, seed: string): CallArgument {
  const what = `--arg ${quoted(text)}`;
  if (text.startsWith('value:')) {
    return { kind: 'value', value: parseValue(text.slice('value:'.length), what) };
  }
  const match = /^(secret|public):([^=]*)(?:=(.*))?$/s.exec(text);
  if (!match) throw new InputError(`${what} must be secret:N, public:N or value:N.`);
  const length = parseBufferLength(match[2], what);
  const contents = match.at(3);
  return {
    kind: match[1] === 'secret' ? 'secret' : 'public',
    bytes:
      contents === undefined
        ? seededContents(seed, index, length)
        : readBytesOption(contents, `Argument ${index + 1}`, length),
  };
}
