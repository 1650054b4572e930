import type { Counts, Totals } from '../avr/execute';

/** What each instruction has cost, by its word address. The machine's bursts add to it too. */
export class Tally implements Counts {
  readonly recent: Int32Array;
  readonly settled: Totals;
  readonly interrupts = { cycles: 0, entries: 0, firstCycle: 0 };

  constructor(
    flashWords: number,
    /** Every cycle before this one has been counted. */
    public countedTo: number,
    public lastPcWords: number,
    public written: Int32Array,
  ) {
    const zeros = (): Float64Array => new Float64Array(flashWords);
    this.recent = new Int32Array(flashWords);
    this.settled = { runs: zeros(), cycles: zeros(), firstCycle: zeros() };
  }

  totals(): Totals {
    const { recent, settled } = this;
    for (let pc = 0; pc < recent.length; pc++) {
      if (recent[pc] === 0) continue;
      settled.runs[pc] += recent[pc] >> 16;
      settled.cycles[pc] += recent[pc] & 0xffff;
      recent[pc] = 0;
    }
    return settled;
  }

  ran(pcWords: number, endCycle: number): void {
    const { runs, firstCycle } = this.settled;
    if (runs[pcWords]++ === 0 && this.recent[pcWords] === 0) firstCycle[pcWords] = this.countedTo;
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
