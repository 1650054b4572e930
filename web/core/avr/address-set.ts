/** A set of addresses, as the ascending edges of its ranges: start, end, start, end, … */
export type Edges = number[];

const BLOCK_WORDS = 32;

/** Addresses of SRAM, kept so that adding one is quick, and so is listing a few. */
export class AddressSet {
  /** A bit for each address. */
  readonly bits: Int32Array;
  /** A bit for each block of 1,024 addresses that has any. */
  blocks = 0;

  constructor(ramEnd: number) {
    this.bits = new Int32Array(BLOCK_WORDS * ((ramEnd >> 10) + 1));
  }

  add(address: number): void {
    this.bits[address >> 5] |= 1 << (address & 31);
    this.blocks |= 1 << (address >> 10);
  }

  edges(): Edges {
    const { bits } = this;
    const edges: Edges = [];
    for (let blocks = this.blocks; blocks !== 0; blocks &= blocks - 1) {
      const first = BLOCK_WORDS * lowestBit(blocks);
      for (let word = first; word < first + BLOCK_WORDS; word++) {
        for (let left = bits[word]; left !== 0;) {
          // Adding the lowest bit carries through its whole run of ones.
          const carried = (left + (left & -left)) | 0;
          const end = carried === 0 ? 32 : lowestBit(carried);
          append(edges, 32 * word + lowestBit(left), 32 * word + end);
          left &= carried;
        }
      }
    }
    return edges;
  }

  clear(): void {
    if (this.blocks !== 0) this.bits.fill(0);
    this.blocks = 0;
  }
}

export function unionOf(a: Readonly<Edges>, b: Readonly<Edges>): Edges {
  const edges: Edges = [];
  for (let i = 0, j = 0; i < a.length || j < b.length;) {
    if (j === b.length || (i < a.length && a[i] <= b[j])) append(edges, a[i++], a[i++]);
    else append(edges, b[j++], b[j++]);
  }
  return edges;
}

function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}

/** The range starts no lower than any before it. */
function append(edges: Edges, start: number, end: number): void {
  const last = edges.length - 1;
  if (last < 0 || start > edges[last]) edges.push(start, end);
  else if (end > edges[last]) edges[last] = end;
}
