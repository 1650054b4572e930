/** The comparison that leaks on purpose, from firmware/examples. */
import exampleText from '../../../firmware/examples/leaky_compare.c?raw';
import { parseSourceLine } from '../../core/program/debug/lines';
import { DEFAULT_SEED } from '../../core/run/kem/seed';
import type { Subject } from '../../core/run/subject';

export const EXAMPLE = {
  id: 'leaky-compare',
  file: 'examples/leaky_compare.c',
  leaky: 'leaky_compare',
  twin: 'constant_time_compare',
  args: ['secret:16', 'public:16'],
} as const;

export const LEAKY_SUBJECT: Subject = {
  origin: { kind: 'example', name: EXAMPLE.id },
  function: EXAMPLE.leaky,
  args: EXAMPLE.args,
  seed: DEFAULT_SEED,
};

export function exampleLine(source: string): string | undefined {
  const place = parseSourceLine(source);
  return place?.file === EXAMPLE.file ? exampleText.split('\n')[place.line - 1]?.trim() : undefined;
}
