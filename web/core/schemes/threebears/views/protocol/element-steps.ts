/** The steps on ThreeBears' elements, whichever code takes them. The model works each one too. */
import { capitalised, formatAddress, formatCount } from '../../../../base/format';
import type { RecordedRun } from '../../../../run/history/recording';
import type { Extent } from '../../../../run/walk/walk';
import { Ledger, type Form, type Holding, type Known } from '../../../protocol/ledger';
import { arrivedName, formatSum, indicesOf, letterOf, nameOf } from '../../../protocol/names';
import type { SpongeUse } from '../../../protocol/sponge-use';
import { describeComparison, elementStep, samplingRemarks } from '../../../protocol/steps';
import type { Effects, Place, Step } from '../../../protocol/story';
import { largestDigit, signedDigits } from '../../model/digits';
import { DIGITS, ELEMENT_BYTES, reduce, star } from '../../model/field';
import { ENCODED } from './forms';
import { describeElement } from './names';
import type { Reference } from './reference';

export type Element = Known<bigint>;

/** A place in SRAM, and how a number lies there. */
export type Buffer = readonly [address: number, form: Form<bigint>];

/** An element that is multiplied or added in as it is squeezed. */
export interface Streamed extends Element {
  readonly sponge?: SpongeUse;
}

export class ElementSteps {
  readonly ledger: Ledger<bigint>;
  /** The model's value of the latest C or C′. One that starts from a tampered capsule's C is not Bob's. */
  lastMask = 0n;
  private readonly remarkOn = samplingRemarks(describeElement);
  private products = 0;

  /** `product` is what this code calls one, such as "MAC". */
  constructor(
    private readonly run: RecordedRun,
    private readonly reference: Reference,
    private readonly product: string,
  ) {
    const equal = (a: bigint, b: bigint): boolean => reduce(a - b) === 0n;
    this.ledger = new Ledger(run, { zero: 0n, equal, plot: signedDigits });
  }

  sample(sponge: SpongeUse, into: Buffer, element: Element): Step {
    const { name } = element;
    const writes = this.ledger.write(sponge, ...into, element);
    const isMatrix = letterOf(name) === 'M';
    return elementStep(
      sponge,
      { writes, sponge },
      {
        title: 'Sample',
        announcement: `${isMatrix ? 'expand' : 'sample'} ${name}`,
        doing: `${isMatrix ? 'Expanding' : 'Sampling'} ${name}${this.remarkOn(name)}`,
        done: `${name} is in ${writes.bytes.length} bytes of RAM at ${formatAddress(writes.address)}: ${DIGITS} digits, none further than ${largestDigit(writes.digits)} from zero`,
      },
    );
  }

  /** `purpose` says what the copy is for. */
  copy(call: Extent, into: Buffer, element: Element, purpose: string): Step {
    const { name } = element;
    const writes = this.ledger.write(call, ...into, element);
    return elementStep(
      call,
      { writes },
      {
        title: 'Copy into a buffer',
        announcement: `copy in ${name}`,
        doing: `Copying the ${ELEMENT_BYTES} bytes of ${name} into a ${writes.bytes.length}-byte buffer, ${purpose}`,
        done: `${name} is in RAM at ${formatAddress(writes.address)}`,
      },
    );
  }

  multiply(call: Extent, sum: Buffer, first: Streamed, second: Element): Step {
    const name = this.sumOfProduct(first.name, second.name);
    // A row is used as a factor before its noise is added, when it is not yet B′.
    const isRow = letterOf(first.name) === 'B′';
    const label = isRow ? nameOf('(Mᵀb)', ...indicesOf(first.name)) : first.name;
    // The capsule's noise is a factor only where it is taken out of Alice's mask.
    const negative = letterOf(first.name) === 'e′';
    const product = `${label} ⋆ ${second.name}`;
    const expected = star(negative ? -first.expected : first.expected, second.expected);
    const writes = this.accumulate(call, sum, name, (negative ? '−' : '') + product, expected);
    const factors = [first.name, second.name];
    const [verb, onto] = negative ? ['subtract', 'from'] : ['add', 'to'];
    const which = `${capitalised(this.product)} ${++this.products}`;
    return elementStep(
      call,
      { writes, factors, ...this.passing(first) },
      {
        title: 'Multiply and accumulate',
        announcement: `${verb} ${product} ${onto} ${name}`,
        doing: first.sponge
          ? `${which} ${verb}s ${product} ${onto} ${name}, using ${first.name} as it is squeezed`
          : `${which} ${verb}s the 3120-bit product ${product} ${onto} ${name}, ${describeElement(name)}`,
        done: `${name} now holds ${formatSum(writes.terms ?? [])}`,
      },
    );
  }

  add(call: Extent, sum: Buffer, term: Streamed): Step {
    const name = this.ledger.peek(sum[0]).name || this.sumOfTerm(term.name);
    const label = term.name === name ? formatSum(term.terms ?? []) : term.name;
    const writes = this.accumulate(call, sum, name, label, term.expected);
    const isNoise = letterOf(term.name).startsWith('e');
    return elementStep(
      call,
      { writes, ...this.passing(term) },
      {
        title: isNoise ? 'Add the noise' : 'Start from the last sum',
        announcement: isNoise ? `add ${term.name} to ${name}` : `go on from ${term.name}`,
        doing: isNoise
          ? `Adding the noise ${term.name} to ${name}${term.sponge ? ' as it is squeezed' : ', byte by byte'}`
          : `The sum for ${name} starts from the copy of ${term.name}`,
        done: `${name} now holds ${formatSum(writes.terms ?? [])}`,
      },
    );
  }

  /** `output` is for a result that is finished where it lies. */
  reduce(call: Extent, from: number, into: Buffer, output?: Effects['output']): Step {
    const element = this.ledger.use(from, call);
    const { name } = element;
    const writes = this.ledger.write(call, ...into, element);
    if (name.startsWith('C')) this.lastMask = element.expected;
    const compared = output === 'same' || output === 'differs';
    return elementStep(
      call,
      { writes, output },
      {
        title: compared ? 'Reduce, and compare with the capsule' : 'Reduce modulo N',
        announcement: `reduce ${name}`,
        doing: `Reducing ${name} modulo N, in ${formatCount(call.end - call.start)} cycles however large it is`,
        done: compared
          ? describeComparison(name, output === 'differs')
          : `${name} is now below N${output ? `, in its place in the ${messageOf(name)}` : ''}`,
      },
    );
  }

  /** Writes a sum into the key or capsule, at `to`. */
  store(call: Extent, from: number, to: number): Step {
    const { name, expected } = this.ledger.use(from, call);
    const agrees = ENCODED.read(this.run.history.dataAt(call.end), to) === reduce(expected);
    return elementStep(
      call,
      { reads: this.ledger.holdingAt(from), output: placeOf(name), agrees },
      {
        title: 'Write out in standard form',
        announcement: `write out ${name}`,
        doing: `Writing ${name} into the ${messageOf(name)} as ${ELEMENT_BYTES} bytes, reduced modulo N`,
        done: `${name} is in the ${messageOf(name)}, so its buffer is free`,
      },
    );
  }

  compare(call: Extent, address: number, differs: boolean): Step {
    const { name, expected } = this.ledger.use(address, call);
    const arrived = this.reference.received(indicesOf(name)[0]);
    return elementStep(
      call,
      {
        reads: this.ledger.holdingAt(address),
        output: differs ? 'differs' : 'same',
        agrees: differs === (reduce(expected) !== arrived.expected),
      },
      {
        title: 'Compare with the capsule',
        announcement: `compare ${name}`,
        doing: `Comparing all ${ELEMENT_BYTES} bytes of ${name} with those of the ${arrivedName(name)} that arrived, without stopping at a difference`,
        done: describeComparison(name, differs),
      },
    );
  }

  private passing({ name, expected, sponge }: Streamed): Effects {
    return sponge ? { sponge, passes: { name, digits: signedDigits(expected) } } : {};
  }

  private accumulate(
    call: Extent,
    sum: Buffer,
    name: string,
    term: string,
    value: bigint,
  ): Holding {
    const held = this.ledger.peek(sum[0]);
    // A sum may start as its noise, and C′ as C. Anything else in the buffer was cleared first.
    const startsIt = letterOf(held.name).startsWith('e') || (held.name === 'C' && name === 'C′');
    const goesOn = startsIt || held.name === name;
    if (goesOn) this.ledger.use(sum[0], { start: call.start, end: call.start });
    const terms = startsIt ? [held.name] : goesOn ? (held.terms ?? []) : [];
    const expected = reduce(value + (goesOn ? held.expected : 0n));
    return this.ledger.write(call, ...sum, { name, expected, terms: [...terms, term] });
  }

  private sumOfProduct(first: string, second: string): string {
    const [row, column] = indicesOf(first);
    const again = this.run.result.op === 'decaps';
    if (letterOf(first) !== 'M') return again && letterOf(first) !== 'B' ? 'C′' : 'C';
    return letterOf(second) === 'a' ? nameOf('A', row) : nameOf(again ? 'B′' : 'B', column);
  }

  /** The sum that starts with this term. */
  private sumOfTerm(term: string): string {
    const prime = this.run.result.op === 'decaps' ? '′' : '';
    if (letterOf(term) === 'e') return nameOf('A', ...indicesOf(term));
    return letterOf(term) === 'e′' ? nameOf(`B${prime}`, ...indicesOf(term)) : `C${prime}`;
  }
}

export function placeOf(name: string): Place {
  return letterOf(name) === 'A' ? 'in-key' : 'in-capsule';
}

function messageOf(name: string): string {
  return placeOf(name) === 'in-key' ? 'public key' : 'capsule';
}
