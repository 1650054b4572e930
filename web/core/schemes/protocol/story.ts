/** An operation as a series of steps that do not overlap. Each family tells it of its own code. */
import { bitIn } from '../../base/bytes';
import type { ProbeEvent } from '../../run/history/probe-log';
import type { RecordedRun } from '../../run/history/recording';
import type { Buffers } from '../../run/kem/operations';
import type { Extent } from '../../run/walk/walk';
import type { Call } from './calls';
import type { Chapter, Count, Notation, ProtocolScene } from './data';
import type { Holding } from './ledger';
import type { SpongeUse } from './sponge-use';

/** Follows one body of code, such as Tiny's. */
export interface Teller {
  /** Whether the run is of its family. */
  readonly knows: (run: RecordedRun) => boolean;
  /** The functions by which it knows the code, and the probes that it reads there. */
  readonly symbols: readonly string[];
  readonly probes: (run: RecordedRun) => readonly string[];
  readonly tell: (run: RecordedRun) => Story;
}

export interface Story {
  readonly steps: readonly Step[];
  readonly chapters: readonly StoryChapter[];
  readonly notation: Notation;
  /** What an element is, such as "an entry of the public matrix". */
  readonly describe: (name: string) => string;
  readonly equationsAt: (cycle: number) => readonly Equation[];
  /** The elements that are among the operation's inputs, by name. */
  readonly given: ReadonlyMap<string, Given>;
  /** What one step with factors is called, such as "MAC". */
  readonly product: string;
  /** What the model returns, and whether it rejects the capsule. */
  readonly expected: { readonly outputs: Buffers; readonly rejects: boolean };
}

export type Place = 'in-key' | 'in-capsule';

export interface Given {
  readonly digits: Int16Array;
  readonly place: Place;
}

/** Symbols, and between them matrices of names by rows. */
export type Equation = readonly (
  string | { readonly caption: string; readonly rows: readonly (readonly string[])[] }
)[];

export interface Heading extends Pick<Chapter, 'title' | 'detail' | 'explanation'> {
  /** What came of it, once that is known. */
  readonly outcome?: (moment: Moment) => string | undefined;
}

export function heading(title: string, detail: string, explanation: string): Heading {
  return { title, detail, explanation };
}

export interface StoryChapter extends Heading {
  readonly start: number;
}

export interface Step extends Extent {
  readonly kind: 'element' | 'hash' | 'encode' | 'hide' | 'read' | 'correct' | 'wipe';
  /** What it makes. */
  readonly name: string;
  /** What it is about to do, such as "sample a₀". */
  readonly announcement: string;
  /** Whether what it left is what the model says. */
  readonly agrees: boolean;
  readonly effects?: Effects;
  /** The part of the capsule that it found to be different, such as "B₀" or "2 nibbles". */
  readonly difference?: string;
  readonly show: (moment: Moment) => { readonly scene: ProtocolScene; readonly sentence: string };
}

/** What a step does to the elements of the equations. */
export interface Effects {
  readonly writes?: Holding;
  readonly factors?: readonly string[];
  readonly sponge?: SpongeUse;
  /** An element that is used as it is made, and is never whole in RAM. Its digits are the model's. */
  readonly passes?: { readonly name: string; readonly digits: Int16Array };
  /** Where the finished element goes, or whether it is the same as the one that arrived. */
  readonly output?: Place | 'same' | 'differs';
}

export interface Moment {
  readonly run: RecordedRun;
  readonly story: Story;
  readonly cycle: number;
  /** The last step to have started, and whether it is still under way. */
  readonly step: Step | undefined;
  readonly running: boolean;
}

/** For each traced function, the step that a call of it makes, if any. */
export type StepMakers = Readonly<Record<string, (call: Call) => Step | undefined>>;

/** Groups neighbouring steps that have the same heading. */
export function chaptersOf(steps: readonly Step[], headings: readonly Heading[]): StoryChapter[] {
  return steps.flatMap(({ start }, i) =>
    headings[i] === headings[i - 1] ? [] : { ...headings[i], start },
  );
}

export interface StepEvents extends Count {
  readonly all: readonly ProbeEvent[];
  /** The latest to have happened. */
  readonly last: ProbeEvent | undefined;
}

/** The events of one probe within a step, and how many have happened. */
export function eventsIn({ run, cycle }: Moment, step: Extent, probe: string): StepEvents {
  const all = run.events.named(probe).between(step.start, step.end);
  const past = all.filter((event) => event.cycle <= cycle);
  return { done: past.length, total: all.length, all, last: past.at(-1) };
}

/** The first `count` bits of some bytes, from the lowest. */
export function bitsOf(bytes: Uint8Array, count: number): Uint8Array {
  return Uint8Array.from({ length: count }, (_, i) => bitIn(bytes, i));
}

/** The check of the step on show against the model, which is known only once it has finished. */
export function agreement({ running, step }: Moment): boolean | undefined {
  return running ? undefined : step?.agrees;
}

/** How far an address lies into one of the caller's buffers, if it lies in that one. */
export function offsetIn(run: RecordedRun, name: string, address: number): number | undefined {
  const buffer = run.buffers.find((candidate) => candidate.name === name);
  const offset = address - (buffer?.address ?? Infinity);
  return buffer && offset >= 0 && offset < buffer.bytes ? offset : undefined;
}
