import type { AddressSet } from '../../avr/address-set';
import { CALL_FIELDS, uncountedCycles, type Counts, type Totals } from '../../avr/execute';

const CALLS_IN_A_BURST = 256;

/** What each instruction has cost, by its word address. The machine's bursts add to it too. */
export class Tally implements Counts {
  readonly flow: Float64Array;
  readonly settled: Totals;
  readonly calls = new Int32Array(CALL_FIELDS * CALLS_IN_A_BURST);
  logged = 0;
  lowestSp = 0;
  readonly interrupts = { cycles: 0, entries: 0, firstCycle: 0 };

  constructor(
    private readonly flash: Uint16Array,
    /** Every cycle before this one has been counted. */
    public countedTo: number,
    public lastPcWords: number,
    readonly written: AddressSet,
  ) {
    const zeros = (): Float64Array => new Float64Array(flash.length);
    this.flow = new Float64Array(flash.length + 1);
    this.settled = { runs: zeros(), cycles: zeros(), firstCycle: zeros() };
  }

  totals(): Totals {
    const { flash, flow, settled } = this;
    for (let pc = 0, runs = 0; pc < flash.length; pc++) {
      runs += flow[pc];
      if (runs === 0) continue;
      settled.runs[pc] += runs;
      settled.cycles[pc] += runs * uncountedCycles(flash[pc]);
    }
    flow.fill(0);
    return settled;
  }

  /** An instruction that runs singly, as each must the first time. */
  ran(pcWords: number, endCycle: number): void {
    const { runs, firstCycle } = this.settled;
    if (runs[pcWords]++ === 0) firstCycle[pcWords] = this.countedTo;
    this.lastPcWords = pcWords;
    this.lasted(endCycle);
  }

  /** The last instruction, such as SLEEP, went on until `endCycle`. */
  lasted(endCycle: number): void {
    this.settled.cycles[this.lastPcWords] += endCycle - this.countedTo;
    this.countedTo = endCycle;
  }

  interruptEntered(endCycle: number): void {
    const { interrupts } = this;
    if (interrupts.entries++ === 0) interrupts.firstCycle = this.countedTo;
    interrupts.cycles += endCycle - this.countedTo;
    this.countedTo = endCycle;
  }
}
