import type { Counts } from '../avr/execute';

/** What each instruction has cost, by its word address. The machine's bursts add to it too. */
export class Tally implements Counts {
  readonly cycles: Float64Array;
  readonly runs: Float64Array;
  readonly firstCycle: Float64Array;
  readonly interrupts = { cycles: 0, entries: 0, firstCycle: 0 };

  constructor(
    flashWords: number,
    /** Every cycle before this one has been counted. */
    public countedTo: number,
    public lastPcWords: number,
    public written: Int32Array,
  ) {
    this.cycles = new Float64Array(flashWords);
    this.runs = new Float64Array(flashWords);
    this.firstCycle = new Float64Array(flashWords);
  }

  ran(pcWords: number, endCycle: number): void {
    if (this.runs[pcWords]++ === 0) this.firstCycle[pcWords] = this.countedTo;
    this.lastPcWords = pcWords;
    this.lasted(endCycle);
  }

  /** The last instruction, such as SLEEP, went on until `endCycle`. */
  lasted(endCycle: number): void {
    this.cycles[this.lastPcWords] += endCycle - this.countedTo;
    this.countedTo = endCycle;
  }

  interruptEntered(endCycle: number): void {
    const { interrupts } = this;
    if (interrupts.entries++ === 0) interrupts.firstCycle = this.countedTo;
    interrupts.cycles += endCycle - this.countedTo;
    this.countedTo = endCycle;
  }
}
