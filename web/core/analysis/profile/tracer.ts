import { returnAddressBytes, SPH, SPL } from '../../program/chips';
import { CALL_FIELDS } from '../../avr/execute';
import type { InstructionObserver, Machine } from '../../avr/machine';
import { loadedWords } from '../../program/layout';
import type { Observer } from '../../run/drive';
import { Buckets } from './buckets';
import { CallTree } from './call-tree';
import { OUTSIDE, type CodeMap, type Entry } from './code-map';
import { eventTableOf, frameChangersOf, StackEvent } from './events';
import { FrameStack, type Frame, type FrameListener } from './frames';
import { PeakFinder } from './peak';
import { SpanLog } from './span-log';
import { Tally } from './tally';
import type { Timeline } from './types';

// Local copies: these are read at every call and return, and some loaders make each import a getter.
const { Call: CALL, Return: RETURN } = StackEvent;
const FIELDS = CALL_FIELDS;

/**
 * Follows a machine from its present state and the given frames. The machine's bursts add to the
 * tally by themselves, and only what may change the frames or deepen the stack comes through here.
 */
export class Tracer implements Observer, InstructionObserver, FrameListener {
  readonly tally: Tally;
  readonly tree: CallTree;
  readonly stack: FrameStack;
  readonly peak: PeakFinder;
  /** By a stack's id, the first function that was entered on it. */
  readonly taskEntries: (Entry | undefined)[] = [];
  private readonly spans: SpanLog;
  private readonly buckets: Buckets;
  private readonly cpu: Machine['cpu'];
  private readonly events: Uint8Array;
  private readonly owners: Int32Array;
  private readonly returnBytes: number;
  private readonly startCycle: number;
  /** The owner of the next instruction. */
  private owner: number;
  private spWritten = false;
  /** The stack that the frames are those of. */
  private stackId: number;

  constructor(
    readonly machine: Machine,
    private readonly map: CodeMap,
    frames: readonly Frame[],
  ) {
    const { cpu, program } = machine;
    this.cpu = cpu;
    this.tree = new CallTree(map.entries.length);
    this.events = eventTableOf(map);
    this.owners = map.owners;
    this.owner = map.owners[cpu.pc];
    this.returnBytes = returnAddressBytes(program.chip);
    this.startCycle = cpu.cycles;
    this.spans = new SpanLog(cpu.cycles);
    this.stackId = machine.stack.current.id;
    machine.heap.takeLargestOfLate();
    this.buckets = new Buckets(machine, cpu.cycles);
    this.tally = new Tally(loadedWords(program), cpu.cycles, cpu.pc, this.buckets.written);
    this.stack = new FrameStack(map, frames, this);
    this.peak = new PeakFinder(this.stack);
    frames.forEach((frame, depth) => this.entered(frame, depth, true));
    this.noteStack(cpu.pc);
    this.hookStackPointer();
    for (const pcWords of frameChangersOf(map)) machine.singleOut(pcWords);
    // The tally's sums run along flash, and cannot follow a run round its end.
    machine.singleOut(program.flash.length - 1);
    machine.singleOutFirstRuns();
    machine.observer = this;
    cpu.counts = this.tally;
  }

  /** Down to here, a PUSH or call sets no record for its bucket or the run. */
  get quietSp(): number {
    const { top } = this.machine.stack.current;
    return (top - Math.min(this.buckets.deepest(this.stackId), this.peak.bytes)) | 0;
  }

  beginStretch(): number {
    this.buckets.moveTo(this.cpu.cycles);
    return this.buckets.endCycle;
  }

  endStretch(): void {
    const { machine, cpu, tally } = this;
    const { stop } = machine;
    if (stop?.reason === 'fault' && cpu.cycles > tally.countedTo) {
      tally.ran(stop.fault.pc >> 1, cpu.cycles);
    }
    tally.lasted(cpu.cycles);
    // A fault cuts its instruction short, and half a write of SP counts only later.
    const { deepest, current } = machine.stack;
    if (deepest > this.peak.bytes && this.startCycle === 0) {
      const pcWords = stop?.reason === 'fault' ? stop.fault.pc >> 1 : tally.lastPcWords;
      this.noteStack(pcWords, current.top - deepest);
    }
    this.buckets.heapReached(machine.heap.takeLargestOfLate());
    this.tree.charge(cpu.cycles);
  }

  /** Each `fn` is an entry's id. */
  timeline(): Timeline {
    const { spans, buckets, startCycle } = this;
    const endCycle = this.cpu.cycles;
    buckets.moveTo(endCycle - 1);
    return {
      startCycle,
      endCycle,
      spans: spans.spans(this.stack.copy(), endCycle),
      shortestSpanCycles: spans.shortest,
      bucketCycles: buckets.bucketCycles,
      ...buckets.upTo(endCycle),
    };
  }

  afterInstruction(pcWords: number): void {
    const { cpu } = this;
    this.tally.ran(pcWords, cpu.cycles);
    const crossed =
      this.owners[cpu.pc] !== this.owner || this.machine.stack.current.id !== this.stackId;
    if (this.events[pcWords] !== 0 || crossed || this.spWritten) this.follow(pcWords);
  }

  afterBurst(startCycle: number): void {
    const { calls, logged, lowestSp } = this.tally;
    for (let at = 0; at < logged; at += FIELDS) {
      const sp = calls[at + 3];
      this.noteFrame(calls[at]);
      if (this.moved(calls[at + 1], calls[at + 2], sp, startCycle + calls[at + 4]))
        this.noteFrame(sp);
    }
    this.noteFrame(lowestSp);
  }

  /** The entry's cycles and the vector's jump count towards the handler. */
  afterInterruptEntry(): void {
    const { cpu, tally, returnBytes } = this;
    // A sleeping chip waits with no instruction running. An entry takes 2 cycles more than it pushes.
    tally.lasted(cpu.cycles - returnBytes - 2);
    let resumeWords = 0;
    for (let i = 1; i <= returnBytes; i++) resumeWords = (resumeWords << 8) | cpu.data[cpu.SP + i];
    this.followSwitch(cpu.SP + returnBytes, tally.countedTo);
    const handler = this.map.handler(cpu.pc);
    this.stack.call(handler, 'interrupt', resumeWords, cpu.SP, tally.countedTo);
    tally.interruptEntered(cpu.cycles);
    this.owner = this.owners[cpu.pc];
    this.notePushed(returnBytes, handler.pcWords);
  }

  entered(frame: Frame, depth: number, isNew: boolean): void {
    this.tree.enter(frame, depth, isNew);
    if (isNew && this.stackId > 0) this.taskEntries[this.stackId] ??= frame.entry;
  }

  leaving(frame: Frame, depth: number, cycle: number): void {
    this.peak.leaving(frame, depth);
    this.spans.add(frame, depth, cycle);
    this.tree.leave(cycle);
  }

  private follow(pcWords: number): void {
    const { cpu, machine } = this;
    const event = this.events[pcWords];
    const sp = machine.stack.pointer;
    this.followSwitch(sp, cpu.cycles);
    if (event === StackEvent.Push) this.notePushed(1, pcWords);
    else if (event === StackEvent.Reserve) this.notePushed(this.returnBytes, pcWords);
    else if (this.spWritten) this.noteStack(pcWords);
    this.spWritten = false;
    // The frames stay as they are for the report of a run that ends.
    if (machine.stop !== undefined || !this.moved(pcWords, cpu.pc, sp, cpu.cycles)) return;
    this.noteStack(event === CALL ? this.map.called(cpu.pc).pcWords : cpu.pc);
  }

  /** Control has gone from one word to another. True if the frames may have changed. */
  private moved(fromWords: number, toWords: number, sp: number, cycle: number): boolean {
    const { stack } = this;
    const event = this.events[fromWords];
    const owner = this.owners[toWords];
    // They stay as they are for the report of the fault that follows.
    if (!(owner > OUTSIDE)) return false;
    const crossed = owner !== this.owner;
    this.owner = owner;
    if (event === CALL) {
      stack.call(this.map.called(toWords), 'call', fromWords, sp, cycle);
      this.noteWritten(this.returnBytes, sp);
      return true;
    }
    if (event === RETURN) {
      stack.return(sp, cycle);
      if (stack.depth === 0 && this.stackId > 0) stack.startTask(toWords, sp, cycle);
    } else if (event === StackEvent.FarJump) stack.unwind(sp, cycle);
    else if (!crossed) return false;
    stack.arrive(toWords, fromWords, sp, cycle, event === RETURN);
    return true;
  }

  private followSwitch(sp: number, cycle: number): void {
    const { current } = this.machine.stack;
    const leftId = this.stackId;
    if (current.id === leftId) return;
    this.stackId = current.id;
    this.buckets.stackReached(current.id, 0);
    this.stack.switchStacks(leftId, current, sp, cycle);
  }

  private notePushed(bytes: number, pcWords: number): void {
    const sp = this.cpu.SP;
    this.noteWritten(bytes, sp);
    this.noteStack(pcWords, sp);
  }

  private noteWritten(bytes: number, sp: number): void {
    for (let i = 1; i <= bytes; i++) this.tally.written.add(sp + i);
  }

  /** Gives the top of the stack to the function that it belongs to. */
  private noteFrame(sp: number): void {
    const { frames } = this.stack;
    let { depth } = this.stack;
    while (depth > 0 && frames[depth].entry.inlineHelper) depth--;
    this.tree.holds(depth, Math.min(this.machine.stack.current.top, frames[depth].baseSp) - sp);
  }

  private noteStack(pcWords: number, sp = this.machine.stack.pointer): void {
    const { id, top } = this.machine.stack.current;
    this.noteFrame(sp);
    this.buckets.stackReached(id, top - sp);
    if (top - sp > this.peak.bytes) this.peak.reached(top, top - sp, pcWords, this.cpu.cycles);
  }

  private hookStackPointer(): void {
    const { writeHooks } = this.cpu;
    for (const half of [SPL, SPH]) {
      const write = writeHooks[half];
      writeHooks[half] = (value, old, address, mask) => {
        this.spWritten = true;
        return write(value, old, address, mask);
      };
    }
  }
}
