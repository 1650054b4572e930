/** The steps on ML-KEM's polynomials, whichever code takes them. The model works each one too. */
import { equalBytes } from '../../../../base/bytes';
import { formatAddress, formatCount } from '../../../../base/format';
import { sramAt, type RecordedRun } from '../../../../run/history/recording';
import type { Extent } from '../../../../run/walk/walk';
import { byteArgument, type Call } from '../../../protocol/calls';
import { Ledger, type Form, type Holding } from '../../../protocol/ledger';
import { formatSum, indicesOf, letterOf, nameOf } from '../../../protocol/names';
import type { SpongeUse } from '../../../protocol/sponge-use';
import { describeComparison, elementStep, samplingRemarks } from '../../../protocol/steps';
import { offsetIn, type Effects, type Step } from '../../../protocol/story';
import {
  add,
  compress,
  decompress,
  multiply,
  ntt,
  scale,
  SEED_BYTES,
  unscaledInverseNtt,
  type Polynomial,
} from '../../model/ml-kem';
import { COEFFICIENTS, INVERSE_OF_256, Q, residue } from '../../model/ntt';
import { PACKED, POLYNOMIALS, WHOLE } from './forms';
import { spongeUse } from './hashes';
import { COLUMN_PRODUCT, describeElement } from './names';
import type { Element, Reference } from './reference';

const NTT = 'NTT';

/** Modulo q. The kernels' products come out divided by 2^16. */
const INVERSE_OF_65536 = residue(INVERSE_OF_256 ** 2);

export interface Product {
  /** In the NTT domain. */
  readonly factors: readonly Element[];
  /** How many times the kernels multiply, if a factor of 1 makes that more than it seems. */
  readonly multiplications?: number;
  /** If the first factor is an entry of the matrix, which is multiplied in as it is squeezed. */
  readonly sponge?: SpongeUse;
}

export class ElementSteps {
  readonly ledger: Ledger<Polynomial>;
  private readonly remarkOn = samplingRemarks(describeElement);
  private partsDecoded = 0;

  constructor(
    private readonly run: RecordedRun,
    private readonly reference: Reference,
  ) {
    this.ledger = new Ledger(run, POLYNOMIALS);
  }

  sample(call: Call, form: Form<Polynomial>): Step {
    const { eta, sponge, ...element } = this.noiseOf(call);
    const { name } = element;
    const writes = this.ledger.write(call, call.args[0], form, element);
    return elementStep(
      call,
      { writes, sponge },
      {
        title: 'Sample',
        announcement: `sample ${name}`,
        doing: `Sampling ${name}${this.remarkOn(name)}`,
        done: `${name} is in ${form.bytes} bytes of RAM at ${formatAddress(writes.address)}: ${COEFFICIENTS} coefficients, none further than ${eta} from zero`,
      },
    );
  }

  transform(call: Call): Step {
    const writes = this.change(call, ntt, NTT);
    const { name } = writes;
    return elementStep(
      call,
      { writes },
      {
        title: 'Transform with the NTT',
        announcement: `transform ${name}`,
        doing: `The NTT turns ${name} into 128 pairs, so that a product needs only pair times pair`,
        done: `${name} is in the NTT domain, where even noise looks random`,
      },
    );
  }

  invert(call: Call): Step {
    const writes = this.change(call, unscaledInverseNtt, undefined);
    const { name } = writes;
    return elementStep(
      call,
      { writes },
      {
        title: 'Transform back',
        announcement: `transform ${name} back`,
        doing: `The inverse NTT turns the 128 pairs of ${name} back into ${COEFFICIENTS} coefficients`,
        done: `${name} is an ordinary polynomial again`,
      },
    );
  }

  scale(call: Call): Step {
    // The low half of a factor is 2^8 times it.
    const factor = residue(call.args[2] * INVERSE_OF_256);
    const writes = this.change(call, (f) => scale(f, factor), NTT);
    const by = formatCount(factor);
    return elementStep(
      call,
      { writes },
      {
        title: 'Scale by a constant',
        announcement: `scale ${writes.name}`,
        doing: `Multiplying ${writes.name} by ${by} modulo ${formatCount(Q)}, to cancel the constant factors that the fast kernels leave in`,
        done: `${writes.name} has been multiplied by ${by}`,
      },
    );
  }

  reduce(call: Call): Step {
    const writes = this.change(call, (f) => f, NTT);
    return elementStep(
      call,
      { writes },
      {
        title: 'Reduce modulo q',
        announcement: `reduce ${writes.name}`,
        doing: `Reducing ${writes.name} modulo ${formatCount(Q)}, so that the next step cannot overflow 16 bits`,
        done: `Each coefficient of ${writes.name} is now below ${formatCount(Q)}`,
      },
    );
  }

  /** For a call that takes where to, and then where from. */
  repack(call: Call, form: Form<Polynomial>): Step {
    const [to, from] = call.args;
    const writes = this.ledger.write(call, to, form, this.ledger.use(from, call));
    const verb = form === PACKED ? 'Pack' : 'Unpack';
    const bits = (8 * form.bytes) / COEFFICIENTS;
    return elementStep(
      call,
      { writes },
      {
        title: `${verb} to ${bits} bits`,
        announcement: `${verb.toLowerCase()} ${writes.name}`,
        doing: `${verb}ing ${writes.name} into ${form.bytes} bytes, at ${bits} bits a coefficient`,
        done: `${writes.name} is in ${form.bytes} bytes of RAM at ${formatAddress(to)}`,
      },
    );
  }

  /** For `mlkem_encode_key`, which also packs operands. */
  pack(call: Call): Step {
    const { run, ledger } = this;
    const [to, from] = call.args;
    const isPrivate = offsetIn(run, 'sk', to) !== undefined;
    if (!isPrivate && letterOf(ledger.peek(from).name) !== 't') return this.repack(call, PACKED);
    const { name, expected } = ledger.use(from, call);
    const agrees = POLYNOMIALS.equal(PACKED.read(run.history.dataAt(call.end), to), expected);
    const key = isPrivate ? 'private key' : 'public key';
    return elementStep(
      call,
      { reads: ledger.holdingAt(from), output: 'in-key', agrees },
      {
        title: `Write into the ${key}`,
        announcement: `write out ${name}`,
        doing: `Packing ${name} for the ${key}, at 12 bits a coefficient and still in the NTT domain`,
        done: `${name} is now ${PACKED.bytes} bytes of the ${key}`,
      },
    );
  }

  multiply(call: Extent, address: number, form: Form<Polynomial>, product: Product): Step {
    const { factors, sponge, multiplications = factors.length - 1 } = product;
    const names = factors.map(({ name }) => name);
    const term = names.join(' · ');
    let value = factors.map(({ expected }) => expected).reduce(multiply);
    for (let i = 0; i < multiplications; i++) value = scale(value, INVERSE_OF_65536);
    const name = this.sumOf(names);
    const writes = this.accumulate(call, address, form, { name, expected: value, tag: NTT }, term);
    return elementStep(
      call,
      { writes, factors: names, ...(sponge && this.passing(factors[0], sponge)) },
      {
        title: 'Multiply and accumulate',
        announcement: `add ${term} to ${name}`,
        doing: sponge
          ? `Adding ${term} to ${name}, using ${names[0]} as it is squeezed`
          : `Adding ${term} to ${name}, pair by pair`,
        done: `${name} now holds ${this.describeTerms(writes)}`,
      },
    );
  }

  addNoise(call: Call): Step {
    const { sponge, ...noise } = this.noiseOf(call);
    return this.addTerm(call, noise, `the noise ${noise.name}`, 'as it is squeezed', sponge);
  }

  addMessage(call: Call): Step {
    const message = { name: 'm', expected: decompress(this.reference.message, 1) };
    const half = formatCount((Q + 1) / 2);
    return this.addTerm(call, message, 'the message', `as ${half} for each 1 and 0 for each 0`);
  }

  /** For `mlkem_encode_u` and `mlkem_encode_v`. */
  compress(call: Call): Step {
    const { run, reference, ledger } = this;
    const { pke } = reference;
    const [to, from] = call.args;
    const { name } = ledger.use(from, call);
    const index = indicesOf(name).at(0) ?? pke.k;
    const expected = pke.part(reference.capsule, index);
    const made = sramAt(run, call.end, to, expected.length);
    const again = run.result.op === 'decaps';
    const differs = again && !equalBytes(made, pke.part(run.result.inputs.ct, index));
    return elementStep(
      call,
      {
        reads: ledger.holdingAt(from),
        output: !again ? 'in-capsule' : differs ? 'differs' : 'same',
        agrees: equalBytes(made, expected),
      },
      {
        title: again ? 'Round, and compare' : 'Round for the capsule',
        announcement: `round ${name}`,
        doing: `Rounding each coefficient of ${name} to ${index < pke.k ? pke.du : pke.dv} bits, which makes ${made.length} bytes`,
        done: again
          ? describeComparison(name, differs)
          : `${name} is now ${made.length} bytes of the capsule`,
      },
    );
  }

  /** For stream.c's `absorb_u`, which hashes the rounded bytes as it makes them, and leaves 2^du u. */
  compressIntoHash(call: Call): Step {
    const { run, reference, ledger } = this;
    const { pke } = reference;
    const held = ledger.use(call.args[1], call);
    const made = compress(WHOLE.read(run.history.dataAt(call.start), call.args[1]), pke.du);
    const differs = !equalBytes(made, pke.part(run.result.inputs.ct, indicesOf(held.name)[0]));
    const expected = scale(held.expected, 2 ** pke.du);
    const writes = ledger.write(call, call.args[1], WHOLE, { ...held, expected });
    return elementStep(
      call,
      { writes, output: differs ? 'differs' : 'same' },
      {
        title: 'Round, and hash',
        announcement: `round ${held.name}`,
        doing: `Rounding each coefficient of ${held.name} to ${pke.du} bits, which go straight into the hash of the new capsule`,
        done: `${describeComparison(held.name, differs)}, which the chip will learn from their hashes`,
      },
    );
  }

  /** For the calls that take the noise out of what that left, and end by packing its NTT. */
  recoverColumn(call: Call): Step {
    const { pke } = this.reference;
    const [to, from] = call.args;
    const held = this.ledger.use(from, call);
    const u = scale(held.expected, INVERSE_OF_65536 * 2 ** (16 - pke.du));
    const noise = this.reference.noise(false, 2 * pke.k - 1);
    const name = nameOf(COLUMN_PRODUCT, pke.k - 1);
    const expected = ntt(scale(add(u, scale(noise.expected, -1)), INVERSE_OF_65536));
    return elementStep(
      call,
      { writes: this.ledger.write(call, to, PACKED, { name, expected, tag: NTT }) },
      {
        title: 'Take the noise out again',
        announcement: `take ${noise.name} out of ${held.name}`,
        doing: `Taking ${noise.name} out of ${held.name} and transforming the rest, so that v′ need not draw that column of A again`,
        done: `${name} is in RAM, in the NTT domain`,
      },
    );
  }

  /** Needs: the parts of u in their order. */
  decompress(call: Call): Step {
    const element = this.reference.arrived(this.partsDecoded++);
    const writes = this.ledger.write(call, call.args[0], WHOLE, element);
    return elementStep(
      call,
      { writes },
      {
        title: 'Unpack from the capsule',
        announcement: `unpack ${element.name}`,
        doing: `Stretching each ${this.reference.pke.du}-bit number of ${element.name} back to a coefficient below ${formatCount(Q)}`,
        done: `${element.name} is in RAM at ${formatAddress(writes.address)}`,
      },
    );
  }

  unmask(call: Call): Step {
    const { ledger, reference } = this;
    const mask = ledger.use(call.args[0], call);
    const writes = ledger.write(call, call.args[0], WHOLE, {
      name: 'w',
      expected: add(reference.arrived(reference.pke.k).expected, scale(mask.expected, -1)),
      terms: ['v', ...(mask.terms ?? []).map((term) => `−${term}`)],
    });
    return elementStep(
      call,
      { writes },
      {
        title: 'Take the mask off v',
        announcement: 'take the mask off v',
        doing: "Subtracting Alice's mask from v, which leaves the message and some noise",
        done: `w now holds ${formatSum(writes.terms ?? [])}`,
      },
    );
  }

  /** For a call that takes a polynomial, a seed and a nonce. */
  private noiseOf(call: Call): Element & { eta: number; sponge: SpongeUse } {
    const { run, reference } = this;
    const ofKey = equalBytes(sramAt(run, call.start, call.args[1], SEED_BYTES), reference.sigma);
    const noise = reference.noise(ofKey, byteArgument(call, 2));
    return { ...noise, sponge: spongeUse(run, call, noise.name, 'SHAKE256', 64 * noise.eta) };
  }

  private addTerm(call: Call, term: Element, what: string, how: string, sponge?: SpongeUse): Step {
    const { name } = this.ledger.peek(call.args[0]);
    const sum = { name, expected: term.expected };
    const writes = this.accumulate(call, call.args[0], WHOLE, sum, term.name);
    return elementStep(
      call,
      { writes, ...this.passing(term, sponge) },
      {
        title: `Add ${what}`,
        announcement: `add ${term.name} to ${name}`,
        doing: `Adding ${what} to ${name} ${how}`,
        done: `${name} now holds ${this.describeTerms(writes)}`,
      },
    );
  }

  /** A long sum would crowd the sentence out. */
  private describeTerms({ terms = [] }: Holding): string {
    return terms.length > 6 ? `${terms.length} terms, the last ${terms.at(-1)}` : formatSum(terms);
  }

  private passing({ name, expected }: Element, sponge?: SpongeUse): Effects {
    return { sponge, passes: { name, digits: POLYNOMIALS.plot(expected) } };
  }

  private change(call: Call, change: (f: Polynomial) => Polynomial, tag?: string): Holding {
    const held = this.ledger.use(call.args[0], call);
    const known = { ...held, expected: change(held.expected), tag };
    return this.ledger.write(call, call.args[0], WHOLE, known);
  }

  private accumulate(
    call: Extent,
    address: number,
    form: Form<Polynomial>,
    added: Element,
    term: string,
  ): Holding {
    const held = this.ledger.peek(address);
    // A row of the key starts as its noise. Anything else in the buffer was cleared first.
    const before =
      letterOf(held.name) === 'e' ? [held.name] : held.name === added.name && held.terms;
    const expected = before ? add(held.expected, added.expected) : added.expected;
    return this.ledger.write(call, address, form, {
      ...added,
      expected,
      terms: [...(before || []), term],
    });
  }

  private sumOf(factors: readonly string[]): string {
    const letters = factors.map(letterOf);
    const [row, column] = indicesOf(factors[0]);
    const prime = this.run.result.op === 'decaps' ? '′' : '';
    if (letters.includes('u')) return 'w';
    if (letters.includes(COLUMN_PRODUCT)) return 'v′';
    if (!letters.includes('y')) return nameOf('t', row);
    return letters.join() === 'A,y' ? nameOf(`u${prime}`, column) : `v${prime}`;
  }
}
