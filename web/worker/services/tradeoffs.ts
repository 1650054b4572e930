import type { Design } from '../../core/analysis/tradeoffs/design';
import { measureFile, type Entrant } from '../../core/analysis/tradeoffs/measure-file';
import { namespaceOf, namespacesIn } from '../../core/run/kem/namespaces';
import { resolveProgram, type Library } from '../../core/run/resolve';
import type { LongWork } from '../../core/run/sliced';
import type { Subject } from '../../core/run/subject';

export interface Namespaces {
  readonly all: readonly string[];
  /** The one that is called unless the user chooses. */
  readonly usual: string | undefined;
}

/** Measures the user's own files for the Trade-offs screen. */
export class Tradeoffs {
  constructor(private readonly library: Library) {}

  async namespaces({ origin, mcu, seed }: Subject): Promise<Namespaces> {
    const { program } = await resolveProgram({ origin, mcu, seed }, this.library);
    const all = namespacesIn(program).map(({ name }) => name);
    return { all, usual: namespaceOf(program)?.name };
  }

  measure(entrant: Entrant): LongWork<Design> {
    return measureFile(entrant, this.library);
  }
}
