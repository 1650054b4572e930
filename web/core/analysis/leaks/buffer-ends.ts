import { formatCount, plural } from '../../base/format';
import type { Warning } from '../../base/warning';
import { pointerAccess } from '../../program/debug/effects';
import { argumentName, isPointer, type Call, type CallArgument } from '../../run/call';
import type { NamedBuffer, Run } from '../../run/run';
import { Labels, type Flow, type Follower, type Step } from './labels';

/** An entry point's buffers have names, and their scheme gives their sizes. */
export function isSizedByUser(argument: CallArgument, index: number): boolean {
  return /^arg\d/.test(argumentName(argument, index));
}

interface Reach {
  readonly buffer: NamedBuffer;
  readonly secret: boolean;
  /** The least and the greatest offset that was used. */
  first: number;
  last: number;
  /** A store that left this buffer hit a secret one. */
  overwrites: boolean;
}

/**
 * Finds a call that goes outside a buffer, as it does when it is given too short a one. The bytes
 * there are not marked secret, or are another argument's, so a leak of them would go unseen.
 *
 * The low byte of each pointer argument has a weight, which is added and subtracted as that byte is.
 * So `p + i` still weighs as `p` does, and so does `q + (p - q)`. Other arithmetic leaves NaN.
 */
export class BufferEnds implements Follower {
  private readonly weights: Labels<number>;
  private readonly reaches = new Map<number | undefined, Reach>();

  constructor(
    { machine, buffers, slots }: Run,
    private readonly call: Call,
  ) {
    this.weights = new Labels(machine);
    for (const [i, argument] of call.args.entries()) {
      if (!isPointer(argument) || !isSizedByUser(argument, i)) continue;
      // No small sum of these is equal to another of them.
      const weight = 2 ** 30 + i ** 5;
      this.weights.at[slots[i]] = weight;
      const secret = argument.kind === 'secret';
      this.reaches.set(weight, {
        buffer: buffers[i],
        secret,
        first: 0,
        last: 0,
        overwrites: false,
      });
    }
  }

  /** Whether the call may have worked on secrets that were not followed. */
  get spoilsCheck(): boolean {
    return this.strays.some(({ secret, overwrites }) => secret || overwrites);
  }

  get warnings(): Warning[] {
    return this.strays.map(({ buffer: { name, bytes }, first, last }) => ({
      kind: 'outside-buffer',
      message:
        first < 0
          ? `${this.call.name} reaches ${plural(-first, 'byte')} before the start of ${name}.`
          : `${this.call.name} uses at least ${formatCount(last + 1)} bytes of ${name}, but was given only ${formatCount(bytes)}.`,
    }));
  }

  private get strays(): Reach[] {
    return [...this.reaches.values()].filter((it) => it.first < 0 || it.last >= it.buffer.bytes);
  }

  ahead<Subject>(flow: Flow, rule: Step<Subject>): Step<Subject> {
    const { weights } = this;
    const accesses = /^(ldd?|std?)$/.test(flow.instruction.mnemonic);
    const weighs = (register: number): boolean => weights.at[register] !== undefined;
    return (subject) => {
      if (!flow.operands.some(weighs)) weights.apply(flow);
      else if (accesses) this.access(flow);
      else this.compute(flow);
      rule(subject);
    };
  }

  private compute(flow: Flow): void {
    const { weights } = this;
    const { at } = weights;
    const { instruction, results } = flow;
    const { mnemonic, d } = instruction;
    const weight = this.weightAfter(flow);
    weights.apply(flow);
    if (mnemonic.includes('mul')) at[0] = NaN;
    else if (results.includes(d)) at[d] = weight === 0 ? undefined : weight;
  }

  private weightAfter({ instruction: { mnemonic, d, r } }: Flow): number {
    const own = this.weights.at[d] ?? 0;
    if (/^(subi|adiw|sbiw|inc|dec)$/.test(mnemonic)) return own;
    if (mnemonic === 'neg' || mnemonic === 'com') return -own;
    if (mnemonic !== 'add' && mnemonic !== 'sub') return NaN;
    return own + (mnemonic === 'add' ? 1 : -1) * (this.weights.at[r] ?? 0);
  }

  private access(flow: Flow): void {
    const { weights } = this;
    const { mnemonic, pointer: form = '' } = flow.instruction;
    const access = pointerAccess(flow.instruction);
    const weight = weights.at[access.pointer];
    const reach = this.reaches.get(weight);
    if (reach) this.note(reach, weights.addressOf(access), mnemonic.startsWith('st'));
    weights.apply(flow);
    if (form.length > 1) weights.at[access.pointer] = weight;
  }

  private note(reach: Reach, address: number, stores: boolean): void {
    const holds = ({ address: start, bytes }: NamedBuffer): boolean =>
      start <= address && address < start + bytes;
    if (holds(reach.buffer)) return;
    const offset = address - reach.buffer.address;
    reach.first = Math.min(reach.first, offset);
    reach.last = Math.max(reach.last, offset);
    reach.overwrites ||=
      stores && [...this.reaches.values()].some(({ secret, buffer }) => secret && holds(buffer));
  }
}
