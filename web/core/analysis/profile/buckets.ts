import type { Chip } from '../../program/chips';

/** A timeline has at most this many buckets, and at least half as many unless it is shorter. */
export const MAX_BUCKETS = 512;

/** Stack depth and SRAM writes over time. When the buckets run out, neighbours are merged. */
export class Buckets {
  bucketCycles = 1;
  private index = 0;
  /** How many words hold one bucket's bit for each address. */
  private readonly stride: number;
  private readonly bits: Int32Array;
  private readonly depths = new Int32Array(MAX_BUCKETS);

  constructor(
    private readonly chip: Chip,
    private readonly startCycle: number,
  ) {
    this.stride = (chip.ramEnd >> 5) + 1;
    this.bits = new Int32Array(MAX_BUCKETS * this.stride);
  }

  /** When the current bucket ends. */
  get endCycle(): number {
    return this.startCycle + (this.index + 1) * this.bucketCycles;
  }

  /** The current bucket's bit for each address, to be set when that is written. */
  get written(): Int32Array {
    return this.bits.subarray(this.index * this.stride, (this.index + 1) * this.stride);
  }

  /** The deepest stack in the current bucket. */
  get deepest(): number {
    return this.depths[this.index];
  }

  stackReached(bytes: number): void {
    if (bytes > this.depths[this.index]) this.depths[this.index] = bytes;
  }

  /** Goes on to the bucket that holds `cycle`. The stack has stayed `stackBytes` deep. */
  moveTo(cycle: number, stackBytes: number): void {
    while (this.endCycle <= cycle) {
      if (this.index === MAX_BUCKETS - 1) this.mergePairs();
      this.index++;
      this.stackReached(stackBytes);
    }
  }

  /** A bucket that starts at `endCycle` can hold only a last, late word on the stack's depth. */
  stackBytes(endCycle: number): number[] {
    const count = this.countBefore(endCycle);
    const depths = Array.from(this.depths.subarray(0, count));
    depths[count - 1] = Math.max(depths[count - 1], this.depths[this.index]);
    return depths;
  }

  writtenRanges(endCycle: number): number[][] {
    const { bits, stride } = this;
    return Array.from({ length: this.countBefore(endCycle) }, (_, bucket) => {
      const edges: number[] = [];
      for (let word = 0; word < stride; word++) {
        const value = bits[bucket * stride + word];
        if (value === (edges.length % 2 ? -1 : 0)) continue;
        for (let bit = 0; bit < 32; bit++) {
          if (((value >> bit) & 1) !== edges.length % 2) edges.push(32 * word + bit);
        }
      }
      return edges.length % 2 ? [...edges, this.chip.ramEnd + 1] : edges;
    });
  }

  private countBefore(cycle: number): number {
    return Math.max(1, Math.ceil((cycle - this.startCycle) / this.bucketCycles));
  }

  private mergePairs(): void {
    const { bits, depths, stride } = this;
    const half = MAX_BUCKETS / 2;
    for (let i = 0; i < half; i++) {
      depths[i] = Math.max(depths[2 * i], depths[2 * i + 1]);
      const end = (i + 1) * stride;
      for (let to = i * stride, from = 2 * to; to < end; to++, from++) {
        bits[to] = bits[from] | bits[from + stride];
      }
    }
    depths.fill(0, half);
    bits.fill(0, half * stride);
    this.index = half - 1;
    this.bucketCycles *= 2;
  }
}
