import { type Verdict, judge } from '../../core/analysis/verdict/verdict';
import { routinesOf } from '../../core/program/routines';
import { readManifest } from '../../core/run/catalogue';
import { operationsIn, type EntryCall } from '../../core/run/kem/calls';
import type { Operation } from '../../core/run/kem/entry-points';
import { checkLeaks, type LeakReport } from '../../core/analysis/leaks/check';
import { entryCalls } from '../../core/analysis/leaks/entry-points';
import { demanglerFor } from '../../core/program/demangle';
import type { Call } from '../../core/run/call';
import { resolveProgram, type Library } from '../../core/run/resolve';
import { DEFAULT_MAX_CYCLES } from '../../core/run/run';
import type { Sliced } from '../../core/run/sliced';
import type { Subject } from '../../core/run/subject';
import { loadRivals } from '../../core/analysis/verdict/ranking';

/** What there is to call and to check in a program. */
export interface Survey {
  readonly scheme: string;
  readonly schemeGuessed: boolean;
  /** Each function's readable name by its symbol, with the compiler's own helpers last. */
  readonly functions: ReadonlyMap<string, string>;
  readonly entries: readonly EntryCall[];
  /** The entry points that the host build has too. */
  readonly operations: readonly Pick<Operation, 'name' | 'symbol'>[];
}

/** Looks at a subject's program: what it holds, whether it is constant time, and whether it is right. */
export class Checks {
  constructor(private readonly library: Library) {}

  async survey(subject: Subject): Promise<Survey> {
    const { program, host, schemeGuessed } = await resolveProgram(subject, this.library);
    const demangle = await demanglerFor(program);
    const isHelper = (name: string): number => Number(name.startsWith('_'));
    const functions = routinesOf(program)
      .map(({ name }) => [name, demangle(name)] as const)
      .sort(([, a], [, b]) => isHelper(a) - isHelper(b) || a.localeCompare(b));
    return {
      scheme: host.scheme.name,
      schemeGuessed,
      functions: new Map(functions),
      entries: entryCalls(program, host, subject.seed),
      operations: operationsIn(program, host.scheme).map(({ name, symbol }) => ({ name, symbol })),
    };
  }

  async findLeaks(subject: Subject, calls: readonly Call[]): Promise<Sliced<LeakReport>> {
    const { program } = await resolveProgram(subject, this.library);
    return checkLeaks(program, calls, DEFAULT_MAX_CYCLES);
  }

  async judge(subject: Subject): Promise<Sliced<Verdict>> {
    const { read } = this.library;
    const rivals = await loadRivals(read, await readManifest(read));
    return judge(await resolveProgram(subject, this.library), { seed: subject.seed, rivals });
  }
}
