import { AddressSet, unionOf, type Edges } from '../../avr/address-set';
import type { Machine } from '../../avr/machine';
import { isAlive } from '../../avr/stacks';

/** A timeline has at most this many buckets, and at least half as many unless it is shorter. */
export const MAX_BUCKETS = 512;

/** The parts of a timeline that have an entry for each bucket. */
interface Curves {
  readonly stackBytes: number[];
  readonly heapBytes: number[] | undefined;
  readonly stacks: number[][] | undefined;
  readonly written: Edges[];
}

/** Sizes of the stacks and the heap, and SRAM writes over time. When the buckets run out, neighbours are merged. */
export class Buckets {
  bucketCycles = 1;
  /** What the current bucket has written, which the machine adds to. */
  readonly written: AddressSet;
  private index = 0;
  /** What each earlier bucket wrote. That is a few ranges, which merge far sooner than their bits. */
  private readonly writtenBefore: Edges[] = [];
  /** The most bytes in each bucket: of whichever stack was running, of the heap, and of each stack by its id. */
  private readonly running = new Int32Array(MAX_BUCKETS);
  private readonly heap = new Int32Array(MAX_BUCKETS);
  private readonly stacks: Int32Array[] = [];

  constructor(
    private readonly machine: Machine,
    private readonly startCycle: number,
  ) {
    this.written = new AddressSet(machine.program.chip.ramEnd);
    this.noteAll();
  }

  /** When the current bucket ends. */
  get endCycle(): number {
    return this.startCycle + (this.index + 1) * this.bucketCycles;
  }

  /** The most that a stack has held in the current bucket, as far as both its curves show. */
  deepest(id: number): number {
    return Math.min(this.running[this.index], this.stacks[id][this.index]);
  }

  stackReached(id: number, bytes: number): void {
    this.raise(this.running, bytes);
    this.raise((this.stacks[id] ??= new Int32Array(MAX_BUCKETS)), bytes);
  }

  heapReached(bytes: number): void {
    this.raise(this.heap, bytes);
  }

  /** Goes on to the bucket that holds `cycle`. The stacks and the heap have stayed as they are. */
  moveTo(cycle: number): void {
    while (this.endCycle <= cycle) {
      this.writtenBefore.push(this.written.edges());
      this.written.clear();
      if (this.index === MAX_BUCKETS - 1) this.mergePairs();
      this.index++;
      this.noteAll();
    }
  }

  /** A bucket that starts at `endCycle` can hold only a last, late word on a size. */
  upTo(endCycle: number): Curves {
    const count = this.countBefore(endCycle);
    const listed = (sizes: Int32Array): number[] => {
      const list = Array.from(sizes.subarray(0, count));
      list[count - 1] = Math.max(list[count - 1], sizes[this.index]);
      return list;
    };
    return {
      stackBytes: listed(this.running),
      heapBytes: this.machine.heap.peakBytes > 0 ? listed(this.heap) : undefined,
      stacks:
        this.stacks.length > 1
          ? Array.from(this.stacks, (it) => (it ? listed(it) : []))
          : undefined,
      written: [...this.writtenBefore, this.written.edges()].slice(0, count),
    };
  }

  private raise(sizes: Int32Array, bytes: number): void {
    if (bytes > sizes[this.index]) sizes[this.index] = bytes;
  }

  private noteAll(): void {
    const { stack, heap } = this.machine;
    for (const each of stack.all) {
      const sizes = (this.stacks[each.id] ??= new Int32Array(MAX_BUCKETS));
      if (each !== stack.current && isAlive(each, stack.all))
        this.raise(sizes, each.top - each.parkedSp);
    }
    this.stackReached(stack.current.id, stack.bytes);
    this.heapReached(heap.bytes);
  }

  private countBefore(cycle: number): number {
    return Math.max(1, Math.ceil((cycle - this.startCycle) / this.bucketCycles));
  }

  private mergePairs(): void {
    const { writtenBefore: edges } = this;
    const half = MAX_BUCKETS / 2;
    for (let i = 0; i < half; i++) edges[i] = unionOf(edges[2 * i], edges[2 * i + 1]);
    edges.length = half;
    for (const sizes of [this.running, this.heap, ...this.stacks]) {
      for (let i = 0; i < half; i++) sizes[i] = Math.max(sizes[2 * i], sizes[2 * i + 1]);
      sizes.fill(0, half);
    }
    this.index = half - 1;
    this.bucketCycles *= 2;
  }
}
