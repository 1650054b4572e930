/**
 * Runs instructions. `npm run setup` derives execute.js from avr8js's source, with the scripts
 * in web/scripts/avr8js, so the repository holds no copy of avr8js's code.
 */
import type { AddressSet } from './address-set';
import type { GuardedCpu } from './guards';

/** By word address: how often each instruction ran, its cycles in all, and when it first began. */
export interface Totals {
  readonly runs: Float64Array;
  readonly cycles: Float64Array;
  readonly firstCycle: Float64Array;
}

/** How many numbers each entry of `Counts.calls` has. */
export const CALL_FIELDS: number;

/** What a burst adds up as it goes. */
export interface Counts {
  /**
   * How many more times each word was run than the word before it, beyond what `settled` has. Only
   * jumps and the ends of bursts change that, so straight code is counted at no cost.
   */
  readonly flow: Float64Array;
  readonly settled: Totals;
  /** Any store to SRAM adds to this, and so does a PUSH in a burst. */
  readonly written: AddressSet;
  /**
   * The last burst's calls and returns, in the first `logged` numbers. Each has `lowestSp` as
   * it was then, the instruction's word address, where it led, and SP and the burst's cycles after it.
   */
  readonly calls: Int32Array;
  logged: number;
  /** The lowest that the last burst's PUSHes took SP after its last call or return, or the end of SRAM. */
  lowestSp: number;
  /** Every cycle before this one has been counted. */
  countedTo: number;
  /** The last instruction that was counted. */
  lastPcWords: number;
  /** Gives the cycles up to `endCycle` to that instruction. */
  lasted(endCycle: number): void;
}

/** The cycles of one run in a burst that the burst does not add to `settled` itself. */
export function uncountedCycles(opcode: number): number;

/** Saves an inspector a call at each instruction. */
export interface Shortcuts<Subject> {
  /** By word address, what to call in place of `beforeInstruction`, once its arguments are noted here. */
  readonly rules: (((subject: Subject) => void) | undefined)[];
  readonly subject: Subject;
  pcWords: number;
  cycle: number;
}

/** Sees every instruction before it runs. The CPU's `pc` and `cycles` may lag behind. */
export interface Inspector {
  /** Its `Shortcuts`, of whatever subject. */
  readonly shortcuts?: object;
  beforeInstruction(pcWords: number, cycle: number): void;
}

/** A plan has an entry for each word of flash. Its low 23 bits are the opcode and its body's number. */
export function planOf(opcode: number): number;

/** The next bit of an entry, which keeps the instruction out of bursts. */
export const SINGLY: number;

/** Changes an entry. Bursts remember the entries that they have met, and would miss a plain store. */
export function replan(plan: Int32Array, pcWords: number, entry: number): void;

/** Runs the instruction at the program counter, whose entry this is, with the CPU's hooks. */
export function executeOne(cpu: GuardedCpu, entry: number): void;

/**
 * Runs instructions that touch only registers, flash and SRAM, and adds them to `cpu.counts` if it
 * has no inspector. Gives false once it has run at least one, and `cycles` have passed. Gives true if
 * it first comes to one that it cannot run, which the inspector has then seen: one marked `SINGLY`,
 * an access outside SRAM, or a PUSH or POP that does not keep SP between `quietSp` and the end of
 * SRAM. It runs a CALL, RCALL or RET only with no inspector, and if SP stays from `quietSp` to below
 * `callerSp`.
 */
export function executeBurst(
  cpu: GuardedCpu,
  plan: Int32Array,
  cycles: number,
  quietSp: number,
  inspector: Inspector | undefined,
  callerSp?: number,
): boolean;
