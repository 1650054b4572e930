import { returnAddressBytes, SREG } from '../avr/chips';
import type { Fault } from '../avr/faults';
import { Machine } from '../avr/machine';
import type { Program } from '../avr/program';
import { History } from '../history/history';
import { DEFAULT_MAX_CYCLES } from '../kem/operation-run';
import { setArgument } from '../measure/function-call';
import { launch, type Launch, type Start } from '../measure/launch';
import type { Phase } from '../measure/phases';
import { Checkpoints } from './checkpoints';
import { CodeMap } from './code-map';
import type { Frame } from './frames';
import { classRows } from './instruction-classes';
import { memoryLayout } from './memory-layout';
import { Tables } from './tables';
import { Tracer } from './tracer';
import type { Profile, ProfileFault, RunSource, Timeline } from './types';

export interface ProfilerOptions {
  readonly maxCycles?: number;
  readonly phases?: readonly Phase[];
  readonly bufferNames?: readonly string[];
  readonly values?: RunSource['values'];
  readonly demangle?: (symbol: string) => string;
}

/** No instruction, with the entry to an interrupt after it, takes longer. */
const LONGEST_STEP_CYCLES = 16;

/** One run, counted exactly. The caller advances it in slices, so it can be paused. */
export class Profiler {
  /** Raise it to go on with a run that has reached it. */
  maxCycles: number;
  readonly machine: Machine;
  readonly buffers: Launch['buffers'];
  readonly callerSp: number;
  private readonly map: CodeMap;
  private readonly tracer: Tracer;
  private readonly checkpoints = new Checkpoints();

  constructor(
    readonly program: Program,
    private readonly start: Start,
    private readonly options: ProfilerOptions = {},
  ) {
    const { machine, buffers, callerSp } = launch(program, start);
    for (const [index, value] of Object.entries(options.values ?? {})) {
      setArgument(machine, Number(index), value);
    }
    this.maxCycles = options.maxCycles ?? DEFAULT_MAX_CYCLES;
    this.machine = machine;
    this.callerSp = callerSp;
    this.buffers = buffers
      .map((buffer, i) => ({ ...buffer, name: options.bufferNames?.[i] ?? buffer.name }))
      .filter(({ bytes }) => bytes > 0);
    this.map = new CodeMap(program, options.phases, this.functionName);
    this.tracer = new Tracer(machine, this.map, [this.outermostFrame()], callerSp);
    this.checkpoints.take(this.tracer);
  }

  get cycles(): number {
    return this.machine.cpu.cycles;
  }

  /** Runs about `cycles` more. True once the run has ended or reached its limit. */
  advance(cycles: number): boolean {
    const { machine, checkpoints, tracer } = this;
    const until = Math.min(this.cycles + cycles, this.maxCycles);
    while (!machine.stop && this.cycles < until) {
      if (this.cycles >= checkpoints.dueCycle) checkpoints.take(tracer);
      tracer.run(Math.min(until, checkpoints.dueCycle));
    }
    return machine.stop !== undefined || this.cycles >= this.maxCycles;
  }

  finish(): Profile {
    this.advance(Infinity);
    return this.profile();
  }

  /** Of the run so far. */
  profile(): Profile {
    const { program, machine, tracer, callerSp } = this;
    const { stop, cpu } = machine;
    const tables = new Tables(tracer, this.map);
    const functions = tables.functions(this.options.demangle ?? ((symbol) => symbol));
    const peak = tracer.peak.moment;
    return {
      name: program.name,
      mcu: program.chip.name,
      function: this.functionName,
      stop: stop?.reason ?? 'cycle-limit',
      fault: stop?.reason === 'fault' ? this.explain(stop.fault, tables, functions) : undefined,
      cycles: cpu.cycles,
      stackBytes: callerSp - peak.sp,
      staticRamBytes: program.staticRamBytes,
      flashBytes: program.flashBytes,
      uart: machine.uart.text,
      registers: [...cpu.data.subarray(0, 32)],
      sreg: cpu.data[SREG],
      functions,
      tree: tables.tree(),
      treeShortened: tracer.tree.shortened,
      lines: tables.lines(),
      classes: classRows(tracer.tally, program.flash),
      work: tables.work(),
      peak: { cycle: peak.cycle, frames: tables.chain(peak) },
      memory: memoryLayout(program, this.buffers, callerSp),
      timeline: tables.timeline(tracer.timeline()),
    };
  }

  /** Of the run so far. Ask again after advancing. */
  history(): History {
    return new History(this.program, this.checkpoints.forHistory(), this.cycles);
  }

  /**
   * Replays a stretch, from a few cycles earlier, for a finer timeline. That takes as long as
   * the stretch did. Its `fn`s are those of the present `profile()`.
   */
  detail(fromCycle: number, toCycle: number): Timeline {
    const { map, callerSp } = this;
    const from = Math.max(0, Math.min(Math.floor(fromCycle), this.cycles) - LONGEST_STEP_CYCLES);
    const checkpoint = this.checkpoints.lastUpTo(from);
    const machine = new Machine(this.program);
    machine.restore(checkpoint.machine);
    const lead = new Tracer(machine, map, checkpoint.frames, callerSp);
    lead.run(from);
    const replay = new Tracer(machine, map, lead.stack.copy(), callerSp);
    replay.run(Math.min(Math.ceil(toCycle), this.cycles));
    return new Tables(this.tracer, map).timeline(replay.timeline());
  }

  private get functionName(): string | undefined {
    return this.start.kind === 'call' ? this.start.name : undefined;
  }

  private outermostFrame(): Frame {
    const { callerSp, machine } = this;
    const entry = this.map.at(machine.cpu.pc);
    const called = this.start.kind === 'call';
    return {
      entry,
      how: called ? 'call' : 'jump',
      fromWords: entry.pcWords,
      entrySp: callerSp - (called ? returnAddressBytes(this.program.chip) : 0),
      baseSp: callerSp,
      entryCycle: 0,
      work: entry.work,
    };
  }

  private explain(fault: Fault, tables: Tables, functions: Profile['functions']): ProfileFault {
    const callStack = tables.chain({
      frames: this.tracer.stack.copy(),
      pcWords: fault.pc >> 1,
      sp: this.machine.stack.pointer,
    });
    const { fn, source } = callStack[callStack.length - 1];
    return { ...fault, function: functions[fn].name, source, callStack };
  }
}
