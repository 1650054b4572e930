/** A call's secret bytes: where they start out, and which of them it reads. */
import type { Call } from '../../run/call';
import type { Run } from '../../run/run';
import { callingOf } from '../../run/signature';
import { Labels, type Flow, type Follower, type Step } from './labels';

export interface SecretByte {
  /** Which argument, and which byte of it. */
  readonly argument: number;
  readonly offset: number;
  /** Its data address at the start of the call. */
  readonly address: number;
  readonly byValue: boolean;
  /** Those that are secret: all, but for a bool. */
  readonly bits: number;
}

export function secretBytesOf({ places, program, symbol = '' }: Run, { args }: Call): SecretByte[] {
  return args.flatMap((arg, argument) => {
    if (arg.kind !== 'secret') return [];
    const { publicParts = [], byValue = false } = arg;
    const declared = byValue ? callingOf(program, symbol).signature?.parameters : undefined;
    const isBool = declared?.some(
      ({ name, type }) => name && name === arg.parameter && type.kind === 'bool',
    );
    const [start, bits] = [places[argument].address, isBool ? 1 : 0xff];
    return [...arg.bytes.keys()]
      .filter((at) => !publicParts.some((part) => part.start <= at && at < part.start + part.bytes))
      .map((offset) => ({ argument, offset, address: start + offset, byValue, bits }));
  });
}

/** Labels each of these bytes with itself. */
export function labelled({ machine }: Run, bytes: readonly SecretByte[]): Labels<SecretByte> {
  const labels = new Labels<SecretByte>(machine);
  for (const byte of bytes) labels.at[byte.address] = byte;
  return labels;
}

/**
 * Finds which bytes of the secrets that are passed by value are read. Copying one between registers
 * and the stack is not reading it: a function saves, spills and restores what it never looks at.
 */
export class NumberReads implements Follower {
  readonly unread: Set<SecretByte>;
  private readonly labels: Labels<SecretByte>;

  constructor(
    private readonly run: Run,
    bytes: readonly SecretByte[],
  ) {
    this.unread = new Set(bytes);
    this.labels = labelled(run, bytes);
  }

  ahead<Subject>(flow: Flow, rule: Step<Subject>): Step<Subject> {
    const { labels, run } = this;
    const { mnemonic, r } = flow.instruction;
    const stores = mnemonic.startsWith('st') || mnemonic === 'out';
    return (subject) => {
      for (const operand of flow.operands) this.read(operand);
      if (stores) {
        const target = labels.addressOf(flow.copies[0].to);
        if (target <= run.machine.cpu.SP || target > run.callerSp) this.read(r);
      }
      labels.apply(flow);
      rule(subject);
    };
  }

  private read(register: number): void {
    const byte = this.labels.at[register];
    if (byte) this.unread.delete(byte);
  }
}
