/**
 * A profile is plain data: it crosses to a worker and into JSON unchanged. Every `fn` is an index
 * into `Profile.functions`, and every range leaves out its end.
 */
import type { Fault } from '../avr/faults';
import type { Work } from '../measure/phases';
import type { PinnedSubject } from '../run/subject';

export interface FunctionRow {
  /** Demangled. Code without a symbol is named by its address. */
  readonly name: string;
  /** As the file spells it. */
  readonly symbol: string;
  /** The byte address of its first instruction. */
  readonly pc: number;
  /** Entries by call, interrupt, tail call or fall-through. */
  readonly calls: number;
  readonly selfCycles: number;
  /** With all that it calls. A cycle counts once however deep the recursion. */
  readonly totalCycles: number;
  /** The most stack that one call held itself, with its return address. */
  readonly frameBytes: number;
  /** Its symbol's size or, without a symbol, the size of the instructions that it reaches. */
  readonly codeBytes: number;
  /** Whether an interrupt entered it. */
  readonly interrupt: boolean;
  /** The kind of work that most of its own cycles were part of. */
  readonly work: Work;
  /** `file:line` of its first instruction. */
  readonly source?: string;
  /** When it was first entered. */
  readonly firstCycle: number;
}

/** One call path of the merged tree. A parent comes before its children, and the root is first. */
export interface CallNode {
  readonly fn: number;
  /** An index into `Profile.tree`, or -1 for the root. */
  readonly parent: number;
  readonly depth: number;
  readonly calls: number;
  readonly selfCycles: number;
  readonly totalCycles: number;
  readonly work: Work;
  readonly firstCycle: number;
}

export interface LineRow {
  readonly file: string;
  readonly line: number;
  /** The function that holds the line's costliest instruction, and that instruction's address. */
  readonly fn: number;
  readonly pc: number;
  readonly cycles: number;
  readonly instructions: number;
  readonly firstCycle: number;
}

export interface ClassRow {
  /** Such as `multiply`, `load` or `sleep`. */
  readonly name: string;
  readonly cycles: number;
  readonly instructions: number;
  readonly firstCycle: number;
}

/** One call in the time-ordered flame graph. */
export interface CallSpan {
  readonly fn: number;
  readonly depth: number;
  readonly startCycle: number;
  readonly endCycle: number;
  readonly work: Work;
}

/** A stretch of a run on one time axis. Bucket i starts at `startCycle + i * bucketCycles`. */
export interface Timeline {
  readonly startCycle: number;
  readonly endCycle: number;
  /** By start, a caller before its callees. They are clipped to the stretch. */
  readonly spans: readonly CallSpan[];
  /** Calls shorter than this are left out of `spans`. 0 when none is. */
  readonly shortestSpanCycles: number;
  readonly bucketCycles: number;
  /** The most stack in use in each bucket. It lies from `MemoryLayout.stackTop` downward. */
  readonly stackBytes: readonly number[];
  /** The SRAM written in each bucket, as address ranges: start, end, start, end, … */
  readonly written: readonly (readonly number[])[];
}

export interface MemoryRegion {
  readonly name: string;
  readonly kind: 'static' | 'buffer';
  readonly address: number;
  readonly bytes: number;
}

export interface MemoryLayout {
  readonly ramStart: number;
  /** The last address of SRAM. */
  readonly ramEnd: number;
  /** The highest address of the measured stack. */
  readonly stackTop: number;
  /** Sections of static data, and the caller's buffers, by address. */
  readonly regions: readonly MemoryRegion[];
}

export interface StackFrame {
  readonly fn: number;
  /** The stack that it holds. A function that left by a tail call holds none. */
  readonly bytes: number;
  /** Where it is: the instruction that entered the next frame, or the current one. */
  readonly pc: number;
  readonly source?: string;
  /** How many times it follows itself here, as in recursion. `bytes` is their sum. */
  readonly repeats: number;
}

export interface StackPeak {
  /** When the stack first was that deep. */
  readonly cycle: number;
  /** Outermost first. Their bytes add up to `Profile.stackBytes`. */
  readonly frames: readonly StackFrame[];
}

export interface ProfileFault extends Fault {
  readonly function: string;
  readonly source?: string;
  /** Outermost first. */
  readonly callStack: readonly StackFrame[];
}

export interface Profile {
  readonly name: string;
  readonly mcu: string;
  /** The function that was called. Undefined for a run from reset. */
  readonly function?: string;
  /** A run that can still go on is at `cycle-limit`. */
  readonly stop: 'halted' | 'returned' | 'cycle-limit' | 'fault';
  readonly fault?: ProfileFault;
  readonly cycles: number;
  readonly stackBytes: number;
  readonly staticRamBytes: number;
  readonly flashBytes: number;
  /** As text. It may hold control characters. */
  readonly uart: string;
  /** r0 to r31 at the end. */
  readonly registers: readonly number[];
  readonly sreg: number;
  /** Those that ran, most self cycles first. Their self cycles add up to `cycles`. */
  readonly functions: readonly FunctionRow[];
  readonly tree: readonly CallNode[];
  /** Whether paths too deep or too many for the tree were shortened. The tables stay exact. */
  readonly treeShortened: boolean;
  /** Most cycles first. Code without line information has no row. */
  readonly lines: readonly LineRow[];
  /** Most cycles first. They add up to `cycles`. */
  readonly classes: readonly ClassRow[];
  /** Cycles by kind of work. All are `other` in a program without a scheme's phases. */
  readonly work: Readonly<Record<Work, number>>;
  readonly peak: StackPeak;
  readonly memory: MemoryLayout;
  readonly timeline: Timeline;
}

export interface Difference {
  readonly before: number;
  readonly after: number;
  /** `after` less `before`. */
  readonly change: number;
}

export interface FunctionDifference {
  readonly name: string;
  /** Set when only one of the runs has it. */
  readonly only?: 'before' | 'after';
  readonly calls: Difference;
  readonly selfCycles: Difference;
  readonly totalCycles: Difference;
  readonly frameBytes: Difference;
  readonly codeBytes: Difference;
}

export interface Comparison {
  readonly cycles: Difference;
  readonly stackBytes: Difference;
  readonly staticRamBytes: Difference;
  readonly flashBytes: Difference;
  readonly work: Readonly<Record<Work, Difference>>;
  /** Matched by name. The largest change in self cycles, up or down, is first. */
  readonly functions: readonly FunctionDifference[];
  readonly classes: readonly { readonly name: string; readonly cycles: Difference }[];
}

/** What `openRun` gives. With `source`, a profiler can repeat the run for the drawer. */
export interface SavedRun {
  readonly profile: Profile;
  readonly subject: PinnedSubject;
}
