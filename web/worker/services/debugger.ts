import { openProfiler, type Profiler } from '../../core/analysis/profile/profiler';
import type { Profile, Timeline } from '../../core/analysis/profile/types';
import { InputError } from '../../core/base/errors';
import { oncePer } from '../../core/base/memo';
import {
  anchorLine,
  resolveLinkedLines,
  type ResolvedLines,
} from '../../core/program/debug/line-anchors';
import type { Program } from '../../core/program/program';
import type { SerialInput } from '../../core/program/serial-input';
import { isDesign } from '../../core/run/catalogue';
import { extendInput, sendNow, type Sent } from '../../core/run/conversation';
import { describeFailure, type Ending } from '../../core/run/ending';
import type { Breakpoints } from '../../core/run/history/breakpoints';
import {
  isWholeOperation,
  record,
  type RecordedRun,
  type Recording,
} from '../../core/run/history/recording';
import { findLastWrite, type LastWrite } from '../../core/run/history/writes';
import { isKemOperation } from '../../core/run/kem/entry-points';
import { describeTamperedEnd, describeTampering } from '../../core/run/kem/tampering';
import { pin, resolveSubject, type Library, type RunSource } from '../../core/run/resolve';
import type { Sliced, LongWork } from '../../core/run/sliced';
import type { PinnedSubject, Subject } from '../../core/run/subject';
import { machineOnChip, type MachineData } from '../../core/run/views/machine';
import { anchorAt, cycleOfAnchor, type Anchor } from '../../core/run/walk/anchor';
import { lanesToDraw, type DrawnLane } from '../../core/run/walk/lanes';
import { applyMove, type Cursor, type Move } from '../../core/run/walk/moves';
import type { ToyInputs } from '../../core/run/walk/painter';
import type { Grain, Segment } from '../../core/run/walk/walk';
import { describeEditedViews } from '../../core/schemes/edited-views';
import type { StageScene } from '../../core/schemes/scene';
import { chipSession, pairSession, toySession, type Session } from '../../core/schemes/session';
import type { ViewChoice, ViewName } from '../../core/schemes/view-entries';

/** What stays the same wherever the cursor is. */
export interface Outline extends Pick<Session, 'views' | 'episodes'> {
  readonly end: number;
  readonly unit: 'cycle' | 'step';
  readonly grains: readonly Grain[];
  readonly overview: readonly Segment[];
  /** Why the run did not finish, or why its answer cannot be trusted. */
  readonly problem: string | undefined;
  /** What a design's edits mean for the views. */
  readonly note: string | undefined;
  /** How the exchange ends, if this run's inputs were tampered with. */
  readonly tamperedEnd?: string;
}

export interface Frame extends StageScene {
  readonly position: number;
  readonly anchor: Anchor | undefined;
  readonly machine: MachineData | undefined;
}

export interface Moved extends Cursor {
  /** Set if a breakpoint cut the move short. */
  readonly stoppedBy?: string;
}

function problemOf(recording: Recording | RecordedRun): string | undefined {
  const { result, history } = recording;
  // Halting is how a program that runs from reset finishes.
  const failure = result.stop === 'halted' && !result.op ? undefined : describeFailure(result);
  if (failure) return `${history.program.name} did not finish. ${failure}`;
  if (!('firmware' in recording) || recording.result.matchesHost) return undefined;
  const differs = "This run's answer differs from the host build's.";
  const { image, host } = recording.firmware;
  if (isDesign(image)) return differs;
  if (image) return `${differs} The image may be damaged.`;
  const isKem = isKemOperation(recording.result.op);
  return isKem ? `${differs} It was taken to be ${host.scheme.label}.` : differs;
}

/** The assembler is loaded only when someone looks at the code. */
const sitesLoaded = oncePer(async (program: Program, library: Library): Promise<void> => {
  const { supplyShippedSites } = await import('../../core/run/build/shipped-sites');
  await supplyShippedSites(program, library).catch((error: unknown) => {
    // Without the sources, the line that used each macro is still known.
    if (!(error instanceof InputError)) throw error;
  });
});

/** Runs one subject, for Step through or for Profile, and then answers for any moment of it. */
export class Debugger {
  private opened: Session | undefined;
  private lines: (ResolvedLines & { key: string }) | undefined;
  private profiling: { source: RunSource; profiler: Profiler; limit: number } | undefined;

  constructor(private readonly library: Library) {}

  /** Two subjects are shown side by side, in `pairView`. */
  async *record(subjects: readonly Subject[], pairView?: ViewName): LongWork<Outline> {
    const recordings: Recording[] = [];
    let tamperedEnd: string | undefined;
    for (const subject of subjects) {
      const source = await this.resolve(subject);
      recordings.push(yield* record(source));
      if (describeTampering(subject, subject.op))
        tamperedEnd = describeTamperedEnd(source.host, subject);
    }
    const pair = recordings.filter(isWholeOperation);
    const session =
      pairView && pair.length > 1
        ? pairSession(pairView, pair[0], pair[1])
        : chipSession(recordings[0]);
    return { ...this.open(session, recordings.map(problemOf).find(Boolean)), tamperedEnd };
  }

  toy(view: ViewName, inputs: ToyInputs): Outline {
    return this.open(toySession(view, inputs));
  }

  /** Gives the run as it can be saved. */
  async startProfile(subject: Subject): Promise<PinnedSubject> {
    const source = await this.resolve(subject);
    this.profiling = { source, profiler: await openProfiler(source), limit: Infinity };
    return pin(source);
  }

  /** With `serial`, that is all the run's input from now on. */
  async *profileUntil(limit: number, serial?: SerialInput): LongWork<Ending> {
    const profiling = this.profiled();
    const { source, profiler } = profiling;
    // A profile cannot be wound back, so a limit or an input that it has passed starts it again.
    const passed = limit < profiling.limit && limit < profiler.run.cycles;
    if (passed || (serial && !extendInput(profiler.run, serial))) {
      const program = { ...source.program, serial: serial ?? source.program.serial };
      profiling.source = { ...source, program };
      profiling.profiler = await openProfiler(profiling.source);
    }
    profiling.limit = limit;
    return yield* profiling.profiler.run.until(limit);
  }

  send(text: string): Sent {
    return sendNow(this.profiled().profiler.run, text);
  }

  /** Of the run so far, which can then be stepped through up to there. */
  profile(): { profile: Profile; outline: Outline; listens: boolean } {
    const { profiler } = this.profiled();
    return {
      profile: profiler.profile(),
      outline: this.open(chipSession(profiler.recording())),
      listens: profiler.run.machine.uart.listenedTo,
    };
  }

  detail(from: number, to: number): Sliced<Timeline> {
    return this.profiled().profiler.detail(from, to);
  }

  async *frame(wanted: number, view: ViewChoice, withMachine: boolean): LongWork<Frame> {
    if (withMachine) await this.loadSites();
    const session = this.session();
    const { run } = session;
    if (run) yield* run.history.approach(wanted);
    const position = session.walk.snap(wanted);
    return {
      position,
      anchor: run && anchorAt(run, position),
      machine: withMachine && run ? machineOnChip(run, position) : undefined,
      ...session.sceneAt(position, view),
    };
  }

  positionOf(anchor: Anchor): number | undefined {
    const { run } = this.session();
    return run && cycleOfAnchor(run, anchor);
  }

  lanes(from: number, to: number): DrawnLane[] {
    return lanesToDraw(this.session().walk, from, to);
  }

  /** Playing asks on every frame, so the last answer is kept. */
  async resolveLines(linked: readonly string[]): Promise<ResolvedLines> {
    const program = this.session().run?.history.program;
    if (!program) return { sourceLines: [], lost: [] };
    const key = linked.join();
    if (linked.length > 0) await this.loadSites();
    if (this.lines?.key !== key)
      this.lines = { key, ...(await resolveLinkedLines(program, linked, this.library.read)) };
    return this.lines;
  }

  anchorLines(lines: readonly string[]): string[] {
    const program = this.session().run?.history.program;
    return lines.flatMap((line) => (program ? anchorLine(program, line) : []));
  }

  async *move(from: Cursor, move: Move, linked: Breakpoints): LongWork<Moved> {
    const breakpoints = {
      ...linked,
      sourceLines: (await this.resolveLines(linked.sourceLines)).sourceLines,
    };
    const session = this.session();
    const to = yield* applyMove(session.walk, from, move);
    const hit = yield* session.findBreak(breakpoints, from.position, to.position);
    return hit ? { ...to, position: hit.cycle, stoppedBy: hit.reason } : to;
  }

  *lastWrite(address: number, beforeCycle: number): Sliced<LastWrite | undefined> {
    const { run } = this.session();
    return run && (yield* findLastWrite(run.history, address, beforeCycle));
  }

  /** An older copy of an image has the same flash. Today's has the lines of the sources on show. */
  private async resolve(subject: Subject): Promise<RunSource> {
    const { origin } = subject;
    const source = await resolveSubject(subject, this.library);
    if (origin.kind !== 'file' || !source.image) return source;
    const bytes = await this.library.read(`firmware/${source.image.file}`);
    return resolveSubject({ ...subject, origin: { ...origin, bytes } }, this.library);
  }

  private async loadSites(): Promise<void> {
    const program = this.session().run?.history.program;
    if (program) await sitesLoaded(program, this.library);
  }

  private open(session: Session, problem?: string): Outline {
    this.opened = session;
    const { walk, run, views, episodes } = session;
    return {
      end: walk.end,
      unit: run ? 'cycle' : 'step',
      grains: walk.grains,
      views,
      episodes,
      overview: walk.lanes.at(0)?.between(0, walk.end) ?? [],
      problem,
      note: run && describeEditedViews(run),
    };
  }

  private session(): Session {
    if (!this.opened) throw new Error('Nothing has been recorded.');
    return this.opened;
  }

  private profiled(): NonNullable<Debugger['profiling']> {
    if (!this.profiling) throw new Error('No profile has been started.');
    return this.profiling;
  }
}
