/** Follows which element each buffer holds, beside the value that the model gives it. */
import type { RecordedRun } from '../../run/history/recording';
import type { Extent } from '../../run/walk/walk';

/** The numbers or polynomials that a family computes with. */
export interface Algebra<Value> {
  readonly zero: Value;
  readonly equal: (a: Value, b: Value) => boolean;
  /** The signed digits or coefficients that a tile plots. */
  readonly plot: (value: Value) => Int16Array;
}

/** One way in which the firmware lays a value out. */
export interface Form<Value> {
  readonly bytes: number;
  readonly read: (data: Uint8Array, address: number) => Value;
  /** Whatever else its bytes must satisfy. */
  readonly isSound?: (bytes: Uint8Array) => boolean;
}

export interface Known<Value> {
  readonly name: string;
  readonly expected: Value;
  /** What has been added up in it so far. */
  readonly terms?: readonly string[];
  /** A word for a form in which it does not look like itself, such as "NTT". */
  readonly tag?: string;
}

/** An element as a step left it in a buffer. */
export interface Holding extends Omit<Known<unknown>, 'expected'> {
  readonly address: number;
  readonly bytes: Uint8Array;
  readonly digits: Int16Array;
  readonly agrees: boolean;
  /** The digits of whatever the buffer holds at some other moment. */
  readonly digitsIn: (data: Uint8Array) => Int16Array;
  /** The end of the last step that reads it. Until then it is there, even if moved or negated. */
  lastUse: number;
}

export class Ledger<Value> {
  private readonly buffers = new Map<number, { known: Known<Value>; holding: Holding }>();

  constructor(
    private readonly run: RecordedRun,
    private readonly algebra: Algebra<Value>,
  ) {}

  /** What a step finds at an address. A buffer that was cleared, or never written, has no name. */
  use(address: number, { end }: Extent): Known<Value> {
    const entry = this.buffers.get(address);
    if (entry) entry.holding.lastUse = end;
    return this.peek(address);
  }

  /** The same, for a buffer whose contents may be left over. */
  peek(address: number): Known<Value> {
    return this.buffers.get(address)?.known ?? { name: '', expected: this.algebra.zero };
  }

  holdingAt(address: number): Holding | undefined {
    return this.buffers.get(address)?.holding;
  }

  forget(address: number): void {
    this.buffers.delete(address);
  }

  /** Reads what a step left at an address, and compares it with what should be there. */
  write({ end }: Extent, address: number, form: Form<Value>, known: Known<Value>): Holding {
    const { equal, plot } = this.algebra;
    const data = this.run.history.dataAt(end);
    const [value, bytes] = [form.read(data, address), data.slice(address, address + form.bytes)];
    const holding = {
      ...known,
      address,
      bytes,
      digits: plot(value),
      agrees: equal(value, known.expected) && (form.isSound?.(bytes) ?? true),
      digitsIn: (other: Uint8Array) => plot(form.read(other, address)),
      lastUse: end,
    };
    this.buffers.set(address, { known, holding });
    return holding;
  }
}
