/** Follows which element each buffer holds, and works the same arithmetic in the model. */
import { bearsParameters } from '../../descriptor';
import { equalBytes, toLittleEndian } from '../../../../base/bytes';
import type { RecordedRun } from '../../../../run/history/recording';
import { signedDigits } from '../../model/digits';
import { ELEMENT_BYTES, fromAligned, isAlignedElement, reduce, star } from '../../model/field';
import { MATRIX_SEED_BYTES, Purpose } from '../../model/threebears';
import type { Call } from './calls';
import { indicesOf, letterOf, nameOf, noiseName } from './names';
import type { Reference } from './reference';
import type { Hashing, OutputStep, SumStep, WriteStep } from './steps';

/** Of `purpose` in sample.h's `noise_source`. */
const PURPOSE_OFFSET = 3;

type Contents = Pick<WriteStep, 'name' | 'expected' | 'terms'>;
export type SpongeUse = Pick<Hashing, 'spongeAddress' | 'absorbStart' | 'paddingStart'>;

const UNKNOWN: Contents = { name: '?', expected: 0n, terms: [] };

export class ElementSteps {
  private readonly buffers = new Map<number, Contents>();

  constructor(
    private readonly run: RecordedRun,
    private readonly reference: Reference,
  ) {}

  matrixEntry(call: Call, sponge: SpongeUse): WriteStep {
    const [row, column] = [call.args[2] & 0xff, call.args[3] & 0xff];
    const name = nameOf('M', row, column);
    const expected = this.reference.matrixEntry(row, column);
    return { kind: 'sample', ...sponge, ...this.write(call, { name, expected, terms: [] }) };
  }

  noise(call: Call, sponge: SpongeUse): WriteStep {
    const ofKey = call.pointees[1][PURPOSE_OFFSET] === Purpose.Keygen;
    const index = call.args[2] & 0xff;
    const name = noiseName(ofKey, index, bearsParameters(this.run.firmware.host.scheme).dimension);
    const expected = this.reference.noise(ofKey, index);
    return { kind: 'sample', ...sponge, ...this.write(call, { name, expected, terms: [] }) };
  }

  load(call: Call): WriteStep {
    const source = call.args[1];
    const ofKey = this.run.result.op === 'encaps';
    const vector = bufferAddress(this.run, ofKey ? 'pk' : 'ct') + (ofKey ? MATRIX_SEED_BYTES : 0);
    const index = (source - vector) / ELEMENT_BYTES;
    const name = nameOf(ofKey ? 'A' : 'B', index);
    const expected = this.reference.received(index);
    return { kind: 'load', source, ...this.write(call, { name, expected, terms: [] }) };
  }

  mac(call: Call): WriteStep {
    const [held, a, b] = call.args.map((address) => this.contents(address));
    const name = this.sumFor(a.name, b.name);
    // A sum starts from its noise or from zero. Anything else in the buffer was cleared first.
    const noise = letterOf(held.name).startsWith('e') && { ...held, terms: [held.name] };
    const before = held.name === name ? held : noise || UNKNOWN;
    // A row is used as a factor before its noise is added, when it is not yet B′.
    const first = letterOf(a.name) === 'B′' ? nameOf('(Mᵀb)', ...indicesOf(a.name)) : a.name;
    const expected = before.expected + star(a.expected, b.expected);
    const terms = [...before.terms, `${first} ⋆ ${b.name}`];
    return {
      kind: 'mac',
      factors: [a.name, b.name],
      ...this.write(call, { name, expected, terms }),
    };
  }

  add(call: Call): WriteStep {
    const [sum, term] = call.args.map((address) => this.contents(address));
    const expected = sum.expected + term.expected;
    const terms = [...sum.terms, term.name];
    return { kind: 'add', ...this.write(call, { name: sum.name, expected, terms }) };
  }

  reduce(call: Call): WriteStep {
    const step = this.write(call, this.contents(call.args[0]));
    return { kind: 'reduce', ...step, agrees: fromAligned(step.bytes) === step.expected };
  }

  store({ start, end, args, pointees }: Call): OutputStep {
    const { name, terms, expected } = this.contents(args[1]);
    const agrees = encodes(pointees[0], expected);
    return { kind: 'store', start, end, name, terms, address: args[1], agrees, differs: false };
  }

  compare({ start, end, args, pointees, result }: Call): OutputStep {
    const { name, terms, expected } = this.contents(args[0]);
    const differs = result !== 0;
    const agrees = differs !== encodes(pointees[1], expected);
    return { kind: 'compare', start, end, name, terms, address: args[0], agrees, differs };
  }

  /** The sum that a product belongs to. */
  private sumFor(first: string, second: string): string {
    const [row, column] = indicesOf(first);
    const again = this.run.result.op === 'decaps';
    if (letterOf(first) !== 'M') return again && letterOf(first) !== 'B' ? 'C′' : 'C';
    return letterOf(second) === 'a' ? nameOf('A', row) : nameOf(again ? 'B′' : 'B', column);
  }

  private contents(address: number): Contents {
    return this.buffers.get(address) ?? UNKNOWN;
  }

  private write({ start, end, args, pointees }: Call, contents: Contents): Omit<SumStep, 'kind'> {
    const [address, bytes] = [args[0], pointees[0]];
    const value = fromAligned(bytes);
    const reduced = { ...contents, expected: reduce(contents.expected) };
    this.buffers.set(address, reduced);
    const agrees = isAlignedElement(bytes) && reduce(value) === reduced.expected;
    return { ...reduced, start, end, address, bytes, digits: signedDigits(value), agrees };
  }
}

function encodes(bytes: Uint8Array, value: bigint): boolean {
  return equalBytes(bytes.subarray(0, ELEMENT_BYTES), toLittleEndian(value, ELEMENT_BYTES));
}

export function bufferAddress(run: RecordedRun, name: string): number {
  const buffer = run.buffers.find((candidate) => candidate.name === name);
  if (!buffer) throw new Error(`${run.result.op} has no buffer ${name}.`);
  return buffer.address;
}
