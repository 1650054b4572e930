/** From a student's file to a verdict. Whatever is wrong with the file is part of the verdict. */
import { InputError, quoted } from '../../base/errors';
import { nearName } from '../../base/near-name';
import { chipNamed } from '../../program/chips';
import { looksLikeElf } from '../../program/elf';
import { chipOfFile, loadProgram } from '../../program/load';
import { findAddress, type Program } from '../../program/program';
import type { Sliced } from '../../run/sliced';
import { assemble } from '../../toolchain/assembler/assemble';
import { SourceError, type Diagnostic } from '../../toolchain/diagnostic';
import { link } from '../../toolchain/linker/link';
import { sourceOf, type Answer } from './answer-file';
import { judgeProgram, unrunnable, type TaskVerdict } from './judge';
import { TaskError, type Task } from './task';

export interface Judged {
  readonly verdict: TaskVerdict;
  /** Undefined if it could not be run. */
  readonly built?: {
    readonly elf: Uint8Array;
    readonly program: Program;
    readonly warnings: readonly Diagnostic[];
  };
}

function elfOf({ chip }: Task, answer: Answer, warn: (warning: Diagnostic) => void): Uint8Array {
  const { name, contents } = answer;
  if (typeof contents !== 'string' && contents.length > 0 && looksLikeElf(contents))
    return contents;
  const text = sourceOf(answer);
  // Nothing can be included, and least of all from the teacher's disk. So no file is merely missing.
  const read = (path: string): string | undefined => (path === name ? text : undefined);
  const cannotInclude = 'An answer must be one file, so it cannot include another.';
  return link([assemble(name, { read, cannotInclude, chip, warn })], { chip });
}

function build(task: Task, answer: Answer): NonNullable<Judged['built']> {
  const { chip, signature } = task;
  const warnings: Diagnostic[] = [];
  const elf = elfOf(task, answer, (warning) => warnings.push(warning));
  const own = chipNamed(chipOfFile(elf, answer.name) ?? chip.name);
  if (own.io !== chip.io || own.flashBytes !== chip.flashBytes)
    throw new InputError(`${answer.name} is built for the ${own.label}, not the ${chip.label}.`);
  const program = loadProgram(elf, answer.name, chip.name);
  if (findAddress(program, signature.name) !== undefined) return { elf, program, warnings };
  const near = nearName(
    signature.name,
    program.elf.symbols.map(({ name }) => name),
  );
  const hint = near === undefined ? '' : `, though it has ${quoted(near)}`;
  throw new InputError(`${answer.name} has no label ${signature.name} in its code${hint}.`);
}

export function* judgeAnswer(task: Task, answer: Answer, seed: string): Sliced<Judged> {
  try {
    const built = build(task, answer);
    return { verdict: yield* judgeProgram(task, built.program, seed), built };
  } catch (error) {
    if (!(error instanceof InputError) || error instanceof TaskError) throw error;
    const problems =
      error instanceof SourceError ? error.diagnostics : [{ message: error.message }];
    return { verdict: unrunnable(task, problems) };
  }
}
