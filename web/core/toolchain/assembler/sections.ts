/** Where the bytes go. */
import { formatBytes, formatCount } from '../../base/format';
import type { Mutable } from '../../base/collections';
import type { SiteRange } from '../../program/debug/site';
import type { Anchor, SectionKind } from './anchor';
import type { Place } from './input';
import type { Integer } from './integers';
import { ASSEMBLER_LIMITS } from './limits';
import { FatalProblem, type Span } from './problem';
import type { Resolver, Value } from './values';

/** Bytes whose number is known only once the section is laid out, such as those of an alignment. */
export interface Gap {
  readonly place: Place;
  /** How many they are, if they begin at `offset` in their section. */
  readonly measure: (offset: number, resolver: Resolver) => number;
  readonly fill: (bytes: Uint8Array, resolver: Resolver) => void;
}

/** A field whose value was not known when its statement was read. */
export interface Fixup {
  readonly place: Place;
  readonly span: Span;
  readonly offset: number;
  readonly value: Value;
  readonly field: Field;
}

export interface Field {
  /** The `R_AVR_` type by which the linker can fill it, if there is one. */
  readonly relocation: number | undefined;
  /**
   * Fills it with a number, and gives a warning if there is one. A branch has no such function,
   * since it depends on its own address.
   */
  readonly write?: (bytes: Uint8Array, offset: number, value: Integer) => string | void;
}

/** A run of bytes that ends at a gap. Its offsets count in its subsection, as if no gap had a size. */
export interface Fragment extends Anchor {
  readonly section: Section;
  readonly start: number;
  gap: Gap | undefined;
  gapBytes: number;
  /** Its first instruction at an even offset, and at an odd one. */
  readonly firstCode: [even?: Place, odd?: Place];
  readonly fixups: Fixup[];
  readonly sites: Mutable<SiteRange>[];
}

export class Section {
  readonly subsections = new Map<number, Subsection>();
  alignment = 1;
  size = 0;
  isLaidOut = false;
  /** It has an alignment or an `.org`. */
  hasFixedPlaces = false;

  /** Nobody steps through debugging information. */
  readonly hasSites: boolean;

  constructor(readonly kind: SectionKind) {
    this.hasSites = !kind.name.startsWith('.debug');
  }

  subsection(number: number): Subsection {
    let subsection = this.subsections.get(number);
    if (!subsection) this.subsections.set(number, (subsection = new Subsection(this)));
    return subsection;
  }

  inOrder(): Subsection[] {
    return [...this.subsections].sort(([a], [b]) => a - b).map(([, subsection]) => subsection);
  }
}

class Subsection {
  bytes = new Uint8Array(0);
  length = 0;
  readonly fragments: Fragment[] = [];
  fragment: Fragment;

  constructor(readonly section: Section) {
    this.fragment = this.openFragment();
  }

  /** Adds zeros, and gives where they begin. */
  grow(count: number): number {
    const start = this.length;
    this.length += count;
    if (this.length > this.bytes.length) {
      const larger = new Uint8Array(2 * this.length + 32);
      larger.set(this.bytes);
      this.bytes = larger;
    }
    return start;
  }

  addGap(gap: Gap): void {
    this.fragment.gap = gap;
    this.fragment = this.openFragment();
  }

  private openFragment(): Fragment {
    const { section, length: start } = this;
    const fragment: Fragment = {
      firstCode: [],
      section,
      start,
      shift: 0,
      gap: undefined,
      gapBytes: 0,
      fixups: [],
      sites: [],
    };
    this.fragments.push(fragment);
    return fragment;
  }
}

export function tooMuchOutput(): FatalProblem {
  return new FatalProblem(
    `This makes more than ${formatBytes(ASSEMBLER_LIMITS.outputBytes)} of code and data, which is the limit.`,
  );
}

export class Sections {
  private readonly byName = new Map<string, Section>();
  readonly text = this.open({ name: '.text', flags: 'ax', isBlank: false });
  readonly data = this.open({ name: '.data', flags: 'aw', isBlank: false });
  readonly bss = this.open({ name: '.bss', flags: 'aw', isBlank: true });
  current = this.text.subsection(0);
  previous: Subsection | undefined;
  readonly pushed: [current: Subsection, previous: Subsection | undefined][] = [];

  all(): Section[] {
    return [...this.byName.values()];
  }

  /** A section keeps the kind that it was first opened with. */
  open(kind: SectionKind): Section {
    const key = `${kind.name}\n${kind.group ?? ''}`;
    let section = this.byName.get(key);
    if (!section) this.byName.set(key, (section = new Section(kind)));
    if (this.byName.size > ASSEMBLER_LIMITS.sections) {
      throw new FatalProblem(
        `This makes more than ${formatCount(ASSEMBLER_LIMITS.sections)} sections, which is the limit.`,
      );
    }
    return section;
  }

  enter(subsection: Subsection): void {
    this.previous = this.current;
    this.current = subsection;
  }
}

/** After `.struct`, labels are plain numbers and nothing is stored. */
export const STRUCTURE: SectionKind = { name: '.struct', flags: '', isBlank: true };
