import { returnAddressBytes } from '../../program/chips';
import type { CallFrame } from '../../run/call-stack';
import type { Work } from '../../run/phases';
import { UNNAMED, type CodeMap, type Entry } from './code-map';

/** One function in progress. Frames are reused, so copy one to keep it. */
export interface Frame {
  entry: Entry;
  /** A jump makes a frame that shares the return address of the one before it. */
  how: 'call' | 'interrupt' | 'jump';
  /** The instruction that entered it, or the one that was interrupted. */
  fromWords: number;
  /** SP with the return address pushed. */
  entrySp: number;
  /** The highest address of its own bytes on the stack. */
  baseSp: number;
  entryCycle: number;
  work: Work;
}

/** Not a spread, whose copies differ in hidden shape, which slows all code that reads frames. */
function copyOf({ entry, how, fromWords, entrySp, baseSp, entryCycle, work }: Frame): Frame {
  return { entry, how, fromWords, entrySp, baseSp, entryCycle, work };
}

export interface FrameListener {
  /** `isNew` is false where control comes into the middle of a function, which is no call. */
  entered(frame: Frame, depth: number, isNew: boolean): void;
  /** Called while the frame is still on the stack. */
  leaving(frame: Frame, depth: number, cycle: number): void;
}

/** The call stack by function. Frames end by SP, so a longjmp or a restart leaves none behind. */
export class FrameStack {
  /** The index of the running frame. */
  depth: number;
  /** Outermost first. Those past `depth` are spare. */
  readonly frames: Frame[];
  private readonly returnBytes: number;

  constructor(
    private readonly map: CodeMap,
    frames: readonly Frame[],
    private readonly listener: FrameListener,
  ) {
    this.frames = frames.map(copyOf);
    this.depth = frames.length - 1;
    this.returnBytes = returnAddressBytes(map.program.chip);
  }

  copy(depth = this.depth): Frame[] {
    return this.frames.slice(0, depth + 1).map(copyOf);
  }

  /** After a call or an interrupt has pushed its return address. */
  call(entry: Entry, how: Frame['how'], fromWords: number, sp: number, cycle: number): void {
    // A function may have popped its own return address, as setjmp does, and still be running.
    const caller = this.lastCall();
    const { frames } = this;
    const goesOn = caller > 0 && frames[caller].entrySp >= sp;
    if (!goesOn || frames[caller - 1].entrySp <= sp) this.unwind(sp + 1, cycle);
    this.push(entry, how, fromWords, sp, sp + this.returnBytes, cycle, true);
  }

  /** After a RET or RETI, which may end several frames or, used as a jump, none. */
  return(sp: number, cycle: number): void {
    const call = this.lastCall();
    if (call > 0 && this.frames[call].entrySp + this.returnBytes === sp) {
      this.popTo(call - 1, cycle);
    } else this.unwind(sp, cycle);
  }

  /** Ends the frames whose return address is no longer on the stack. */
  unwind(sp: number, cycle: number): void {
    while (this.depth > 0 && this.frames[this.depth].entrySp < sp)
      this.popTo(this.depth - 1, cycle);
  }

  /** Control has come to `pcWords` by a jump, a return or falling through. */
  arrive(pcWords: number, fromWords: number, sp: number, cycle: number, byReturn: boolean): void {
    const { frames, map } = this;
    const routine = map.owners[pcWords];
    const fromReset = frames[0].how === 'jump';
    if (pcWords === 0 && fromReset && !byReturn) return this.popTo(0, cycle);
    if (frames[this.depth].entry.routine === routine) return;
    this.unwind(sp - this.returnBytes, cycle);

    // Going back to a function that jumped here keeps mutual tail calls from nesting for ever.
    const call = this.lastCall();
    for (let i = this.depth; i >= call; i--) {
      const { entry, how, entrySp, baseSp, fromWords: from } = frames[i];
      if (entry.routine !== routine) continue;
      if (pcWords !== entry.pcWords || byReturn || i === this.depth) return this.popTo(i, cycle);
      this.popTo(i - 1, cycle);
      return this.push(entry, how, from, entrySp, baseSp, cycle, true);
    }

    // Start-up code has nowhere to return to, so its parts follow each other and do not nest.
    const entry = routine === UNNAMED ? undefined : map.entries[routine];
    if (call === 0 && fromReset && !entry?.inlineHelper) this.popTo(0, cycle);
    if (!entry) return;
    const { entrySp, baseSp } = frames[call];
    const isNew = pcWords === entry.pcWords || (entry.inlineHelper && !byReturn);
    this.push(entry, 'jump', fromWords, entrySp, sp < entrySp ? sp : baseSp, cycle, isNew);
  }

  /** The depth of the frame that owns the current return address. */
  private lastCall(): number {
    let depth = this.depth;
    while (depth > 0 && this.frames[depth].how === 'jump') depth--;
    return depth;
  }

  private popTo(depth: number, cycle: number): void {
    for (; this.depth > depth; this.depth--) {
      this.listener.leaving(this.frames[this.depth], this.depth, cycle);
    }
  }

  private push(
    entry: Entry,
    how: Frame['how'],
    fromWords: number,
    entrySp: number,
    baseSp: number,
    cycle: number,
    isNew: boolean,
  ): void {
    const { frames } = this;
    const outer = this.depth < 0 || how === 'interrupt' ? 'other' : frames[this.depth].work;
    const frame = (frames[++this.depth] ??= copyOf(frames[0]));
    frame.entry = entry;
    frame.how = how;
    frame.fromWords = fromWords;
    frame.entrySp = entrySp;
    frame.baseSp = baseSp;
    frame.entryCycle = cycle;
    frame.work = outer === 'other' ? entry.work : outer;
    this.listener.entered(frame, this.depth, isNew);
  }
}

/** Those that have a return address, as a history knows them. */
export function callFramesOf(frames: readonly Frame[]): CallFrame[] {
  return frames
    .filter(({ how }, depth) => depth === 0 || how !== 'jump')
    .map(({ entry, fromWords, entrySp, entryCycle }, depth) => ({
      entryBytes: 2 * entry.pcWords,
      callerBytes: depth === 0 ? undefined : 2 * fromWords,
      entrySp,
      entryCycle,
    }));
}
