/** Turns the probes of the two MAC kernels into steps, by following their pointers to the numbers. */
import { readProbe, type Probe, type ProbeValues } from '../../../program/probes';
import { fromLittleEndian } from '../../../base/bytes';
import { InputError, quoted } from '../../../base/errors';
import type { ProbeEvent } from '../../../run/history/probe-log';
import type { RecordedRun } from '../../../run/history/recording';
import { ALIGNED_BYTES, fromAligned } from '../model/field';
import { REAL_SHAPE } from '../model/shape';

export interface TraceStep {
  readonly probe: string;
  readonly cycle: number;
  readonly values: ProbeValues;
  /** The data addresses of values that were read through a pointer. */
  readonly addresses?: Readonly<Record<string, number>>;
}

const { bytesPerWord, halfWords } = REAL_SHAPE;
const HALF_SPAN = bytesPerWord * halfWords;

/** One passing of a probe, while the chip is stopped there. */
class Reading {
  private readonly fields: ProbeValues;

  constructor(
    private readonly probe: Probe,
    private readonly data: Uint8Array,
  ) {
    this.fields = readProbe(probe, data);
  }

  has(name: string): boolean {
    return this.probe.fields.has(name);
  }

  number(name: string): number {
    if (this.has(name)) return Number(BigInt.asUintN(16, this.fields[name]));
    throw new InputError(`The image's ${quoted(this.probe.name)} probe does not give ${name}.`);
  }

  /** Those of the named fields that the probe has. */
  pick(...names: string[]): ProbeValues {
    return Object.fromEntries(names.filter((n) => this.has(n)).map((n) => [n, this.fields[n]]));
  }

  bytesAt(pointer: string, length: number, offset = 0): Uint8Array {
    const start = this.number(pointer) + offset;
    return this.data.subarray(start, start + length);
  }

  wordsAt(pointer: string, words = this.number('words')): bigint {
    return fromLittleEndian(this.bytesAt(pointer, words * bytesPerWord));
  }

  /** Which word of its half a cursor is at. */
  index(cursor: string, base: string, back = 0): bigint {
    const words = Math.floor((this.number(cursor) - this.number(base)) / bytesPerWord);
    return BigInt((words - back) % halfWords);
  }
}

/** HS adds into r in place, and its high half can be negative on the way. */
function halvesOfR(at: Reading): ProbeValues {
  const high = fromLittleEndian(at.bytesAt('r', HALF_SPAN, HALF_SPAN));
  return { RL: at.wordsAt('r', halfWords), RH: BigInt.asIntN(8 * HALF_SPAN, high) };
}

export function elementAt(data: Uint8Array, address: number): bigint {
  return fromAligned(data.subarray(address, address + ALIGNED_BYTES));
}

/** Give it a MAC's probes in the order that they are passed. */
export class StepReader {
  /** The operands of the nodes that have started and not ended, since a node overwrites them. */
  private readonly open: ProbeValues[] = [];

  read(probe: Probe, data: Uint8Array, cycle: number): TraceStep {
    const at = new Reading(probe, data);
    const pointers = probe.name === 'mac' ? ['r', 'a', 'b'] : ['a', 'b', 'z'];
    const addresses = ['mac', 'node'].includes(probe.name)
      ? Object.fromEntries(pointers.map((name) => [name, at.number(name)]))
      : undefined;
    return { probe: probe.name, cycle, values: this.valuesOf(probe.name, at), addresses };
  }

  replay({ history }: RecordedRun, { probe, cycle }: ProbeEvent): TraceStep {
    return this.read(probe, history.dataAt(cycle), cycle);
  }

  private valuesOf(name: string, at: Reading): ProbeValues {
    switch (name) {
      case 'mac': {
        const [r, a, b] = ['r', 'a', 'b'].map((p) => fromAligned(at.bytesAt(p, ALIGNED_BYTES)));
        return { r, a, b };
      }
      case 'line':
        return {
          ...at.pick('line', 'i', 'Z0', 'Z1', 'Z2'),
          ...(at.has('r') ? halvesOfR(at) : {}),
          ...at.pick('TL', 'TH', 'ZL', 'ZH', 'sa', 'sb'),
        };
      case 'node': {
        const operands = { a: at.wordsAt('a'), b: at.wordsAt('b') };
        this.open.push(operands);
        return { ...at.pick('level', 'words'), ...operands };
      }
      case 'difference':
        return {
          ...at.pick('level'),
          da: at.wordsAt('aDifference'),
          db: at.wordsAt('bDifference'),
          sa: BigInt(at.number('aSign')),
          sb: BigInt(at.number('bSign')),
        };
      case 'recombine':
        return {
          ...at.pick('level'),
          middle: at.wordsAt('middle', 2 * Math.ceil(at.number('words') / 2)),
        };
      case 'product':
        return {
          ...at.pick('level'),
          ...this.open.pop(),
          z: at.wordsAt('z', 2 * at.number('words')),
        };
      case 'word-product':
        return {
          ...at.pick('line', 'i', 'column'),
          j: at.index('aCursor', 'a', 1),
          k: at.index('bCursor', 'b'),
          ...at.pick('aWord', 'bWord', 'acc', 'Z0', 'Z1', 'Z2'),
        };
      default:
        return at.pick('i', 'Z0', 'Z1', 'Z2', 'column', 'acc');
    }
  }
}
