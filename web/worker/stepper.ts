import type { ImageEntry } from '../core/catalogue';
import { InputError } from '../core/errors';
import type { Breakpoints } from '../core/history/breakpoints';
import { recordOperation, type RecordedRun } from '../core/history/recording';
import { findLastWrite, type LastWrite } from '../core/history/writes';
import { inputsWithin } from '../core/kem/exchange';
import { presetOperands } from '../core/kem/operands';
import type { Firmware } from '../core/kem/operation-run';
import { isKemOperation, type Buffers } from '../core/kem/operations';
import { libraryOf } from '../core/kem/schemes';
import { completeInputs } from '../core/kem/seed';
import { exchangeInputs } from '../core/links/experiment';
import { shapeOf, type StepSubject, type ViewChoice } from '../core/links/step-link';
import { toAligned } from '../core/model/field';
import { describeFailure } from '../core/run/ending';
import { resolveProgram } from '../core/run/resolve';
import { nextSlice, type Sliced } from '../core/run/sliced';
import { imageSubject } from '../core/run/subject';
import { machineOnChip, type MachineData } from '../core/views/machine';
import { transformsOf } from '../core/views/ntt';
import type { Scene } from '../core/views/scene';
import { lanesToDraw, type DrawnLane } from '../core/walk/lanes';
import { applyMove, type Cursor, type Move } from '../core/walk/moves';
import { chipSession, compareSession, toySession, type Session } from '../core/walk/session';
import type { Extent, Grain, Segment } from '../core/walk/walk';
import { assetsAt } from './assets';

/** What stays the same wherever the cursor is. */
export interface Outline {
  readonly end: number;
  readonly unit: 'cycle' | 'step';
  readonly grains: readonly Grain[];
  readonly overview: readonly Segment[];
  readonly macStarts: readonly number[];
  readonly transforms: readonly Extent[];
  /** False if the chip's answer differs from the host build's. */
  readonly correct: boolean;
}

export interface Frame extends Scene {
  readonly position: number;
  readonly machine: MachineData | undefined;
}

export interface Moved extends Cursor {
  /** Set if a breakpoint cut the move short. */
  readonly stoppedBy?: string;
}

/** What a worker does for the Step through screen: record one run, then answer for any moment of it. */
export class Stepper {
  private recorders: Sliced<RecordedRun>[] = [];
  private readonly runs: RecordedRun[] = [];
  private opened: Session | undefined;

  /** With two images, they run side by side. */
  async open(pageUrl: string, subject: StepSubject, images: readonly ImageEntry[]): Promise<void> {
    const { op, preset, seed, typed } = subject;
    const operands = { ...presetOperands(shapeOf(op), preset, seed), ...typed };
    if (op === 'toy') {
      this.opened = toySession(subject.image.mac === 'me' ? 1 : 2, operands, subject.misprint);
      return;
    }
    const aligned = {
      r: toAligned(operands.r),
      a: toAligned(operands.a),
      b: toAligned(operands.b),
    };
    const firmwares = await Promise.all(
      images.map((image) => resolveProgram(imageSubject(image.id), libraryOf(assetsAt(pageUrl)))),
    );
    const inputsOn = ({ host }: Firmware): Buffers => {
      if (isKemOperation(op)) return inputsWithin(host, exchangeInputs(subject), op);
      return completeInputs(host, op, seed, aligned);
    };
    this.recorders = firmwares.map((firmware) => recordOperation(firmware, op, inputsOn(firmware)));
  }

  /** Records one more slice. Gives the cycles so far, or undefined once all is recorded. */
  async record(): Promise<number | undefined> {
    if (this.opened) return undefined;
    const recorder = this.recorders[this.runs.length];
    const step = await nextSlice(recorder);
    if (step.done) {
      const run = step.value;
      const failure = describeFailure(run.result);
      if (failure) throw new InputError(`${run.firmware.program.name} did not finish. ${failure}`);
      if (this.runs.push(run) === this.recorders.length) {
        this.opened = this.runs.length > 1 ? compareSession(this.runs[0], run) : chipSession(run);
      }
    }
    return step.done ? 0 : step.value.cycles;
  }

  outline(): Outline {
    const { walk, run } = this.session();
    return {
      end: walk.end,
      unit: run ? 'cycle' : 'step',
      grains: walk.grains,
      overview: walk.lanes.at(0)?.between(0, walk.end) ?? [],
      macStarts: run?.macs.map(({ startCycle }) => startCycle) ?? [0],
      transforms: run ? transformsOf(run) : [],
      correct: this.runs.every(({ result }) => result.matchesHost),
    };
  }

  frame(wanted: number, view: ViewChoice, withMachine: boolean): Frame {
    const session = this.session();
    const position = session.walk.snap(wanted);
    const machine = withMachine && session.run ? machineOnChip(session.run, position) : undefined;
    return { position, machine, ...session.sceneAt(position, view) };
  }

  lanes(from: number, to: number): DrawnLane[] {
    return lanesToDraw(this.session().walk, from, to);
  }

  move(from: Cursor, move: Move, breakpoints: Breakpoints): Moved {
    const session = this.session();
    const to = applyMove(session.walk, from, move);
    const hit = session.findBreak(breakpoints, from.position, to.position);
    return hit ? { ...to, position: hit.cycle, stoppedBy: hit.reason } : to;
  }

  lastWrite(address: number, beforeCycle: number): LastWrite | undefined {
    const { run } = this.session();
    return run && findLastWrite(run.history, address, beforeCycle);
  }

  private session(): Session {
    if (!this.opened) throw new Error('Nothing has been recorded.');
    return this.opened;
  }
}
