/** The `--arg` option, which `profile` and `leaks` share. */
import { Option } from 'commander';
import { toHex } from '../core/bytes';
import { InputError } from '../core/errors';
import { parseArguments } from '../core/run/arguments';
import { contentsOf } from '../core/run/call';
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

/** With the bytes of each `=@file` in its place. */
export function readArguments(options: ArgumentOptions): string[] {
  const { arg = [] } = options;
  if (arg.length > 0 && options.function === undefined) {
    throw new InputError('--arg needs --function, to say whose argument it is.');
  }
  return arg.map((text, i) => {
    const [, shape, file] = /^([^=]*)=(@.*)$/s.exec(text) ?? [];
    if (file === undefined) return text;
    const { length } = contentsOf(parseArguments([shape], options.seed)[0]);
    return `${shape}=${toHex(readBytesOption(file, `Argument ${i + 1}`, length))}`;
  });
}
