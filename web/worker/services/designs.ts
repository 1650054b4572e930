import { designEntryOf } from '../../core/analysis/tradeoffs/design-entry';
import type { Blueprint } from '../../core/run/blueprint';
import { buildDesign } from '../../core/run/build/build-design';
import type { DesignEntry } from '../../core/run/catalogue';
import type { Library } from '../../core/run/resolve';
import type { LongWork } from '../../core/run/sliced';

export interface Built {
  readonly image: DesignEntry;
  readonly elf: Uint8Array;
  /** The text of each of its assembly files, by its path under `firmware/`. */
  readonly sources: ReadonlyMap<string, string>;
}

/** Builds designs for the screens that run them like images. */
export class Designs {
  constructor(private readonly library: Library) {}

  async *build(blueprint: Blueprint, linkText: string): LongWork<Built> {
    const built = yield* buildDesign(blueprint, this.library);
    const sources = new Map(built.plan.files.map(({ path, text }) => [path, text]));
    const image = await designEntryOf(built, linkText, this.library);
    return { image, elf: built.elf, sources };
  }
}
