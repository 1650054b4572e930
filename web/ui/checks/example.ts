/** The comparison that leaks on purpose, from firmware/examples. */
import exampleText from '../../../firmware/examples/leaky_compare.c?raw';
import { readExamples } from '../../core/catalogue';
import { parseSourceLine } from '../../core/debug/lines';
import { InputError } from '../../core/errors';
import { assetsAt } from '../../worker/assets';
import type { CheckSource } from '../../worker/checker';

export const EXAMPLE = {
  id: 'leaky-compare',
  file: 'examples/leaky_compare.c',
  leaky: 'leaky_compare',
  twin: 'constant_time_compare',
  args: 'secret:16 public:16',
} as const;

export async function loadExample(): Promise<CheckSource> {
  const read = assetsAt(document.baseURI);
  const entry = (await readExamples(read)).find(({ id }) => id === EXAMPLE.id);
  if (!entry) throw new InputError('The list of images does not have the leaky example.');
  const { id: name, file, mcu } = entry;
  const bytes = await read(`firmware/${file}`);
  return { name, bytes, mcu, functionName: EXAMPLE.leaky, args: EXAMPLE.args };
}

export function exampleLine(source: string): string | undefined {
  const place = parseSourceLine(source);
  return place?.file === EXAMPLE.file ? exampleText.split('\n')[place.line - 1]?.trim() : undefined;
}
