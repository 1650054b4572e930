/** ML-KEM's uses of the sponge, at the rates of FIPS 202. */
import { concatBytes } from '@noble/hashes/utils.js';
import { sramAt, type RecordedRun } from '../../../../run/history/recording';
import { byteArgument, callsOf, type Call } from '../../../protocol/calls';
import { blockMarks, permutationsIn } from '../../../protocol/sponge';
import type { Mark, SpongeUse } from '../../../protocol/sponge-use';
import { hashStep } from '../../../protocol/steps';
import type { Step } from '../../../protocol/story';
import { hashH, hashJ, SEED_BYTES } from '../../model/ml-kem';
import type { Reference } from './reference';

export const SPONGE_SYMBOLS = ['fips202_start', 'fips202_absorb', 'fips202_finish'];

const RATES = { SHAKE128: 168, SHAKE256: 136, 'SHA3-256': 136, 'SHA3-512': 72 };

/** The names of the hashes' outputs. */
export const MADE = {
  keyHash: "key's hash",
  keySeeds: 'seeds ρ and σ',
  capsuleSeeds: 'secret and the seed r',
  rejection: 'rejection secret',
  check: 'hash of the capsule made again',
};

/** `call` holds a use of the sponge, or a stretch of one. Without `bytes`, all its blocks are read. */
export function spongeUse(
  run: RecordedRun,
  call: Call,
  making: string,
  hash: keyof typeof RATES,
  bytes = Infinity,
): SpongeUse {
  const { start, end, inner } = call;
  const rate = RATES[hash];
  const absorbs = callsOf(inner, 'fips202_absorb');
  const finish = callsOf(inner, 'fips202_finish').at(0);
  const first = absorbs.at(0) ?? finish ?? call;
  // The state follows the bytes `rate` and `position`.
  const sponge = first.args[0];
  const prefixBytes = run.history.dataAt(first.start)[sponge + 1];
  let [done, blocks] = [0, 0];
  const absorbed = absorbs.flatMap((absorb): Mark[] => [
    ...permutationsIn(run, absorb).map((permutation) => ({
      cycle: permutation.start,
      bytes: rate * ++blocks - prefixBytes,
    })),
    { cycle: absorb.end, bytes: (done += absorb.args[2]) },
  ]);
  const paddingStart = finish?.start ?? end;
  return {
    ...{ start, end, making, hash, rate, prefixBytes, absorbed, paddingStart },
    address: sponge + 2,
    absorbStart: first.start,
    squeezed: blockMarks(run, { start: paddingStart, end }, rate, bytes),
  };
}

export class Hashes {
  constructor(
    private readonly run: RecordedRun,
    private readonly reference: Reference,
  ) {}

  /** H. `note` is for a hash that is taken a stretch at a time. */
  key(call: Call, note?: string): Step {
    const { ek } = this.reference;
    const use = spongeUse(this.run, call, MADE.keyHash, 'SHA3-256', SEED_BYTES);
    const inputs = [{ label: 'public key', length: ek.length }];
    return hashStep(use, { inputs, ...this.inState(use, hashH(ek)), note });
  }

  /** G. */
  seeds(call: Call): Step {
    const { run, reference } = this;
    const ofKey = byteArgument(call, 4) === 1;
    const making = ofKey ? MADE.keySeeds : MADE.capsuleSeeds;
    const [first, second] = ofKey ? ['seed d', 'rank k'] : ['message', MADE.keyHash];
    const halves = call.args.slice(0, 2).map((at) => sramAt(run, call.end, at, SEED_BYTES));
    return hashStep(spongeUse(run, call, making, 'SHA3-512', 2 * SEED_BYTES), {
      inputs: [
        { label: first, length: SEED_BYTES },
        { label: second, length: byteArgument(call, 4) },
      ],
      output: concatBytes(...halves),
      expected: ofKey ? reference.keySeeds : reference.capsuleSeeds,
    });
  }

  /** J, of the capsule that arrived or of the one made again. */
  capsule(call: Call, again: boolean, note?: string): Step {
    const { run, reference } = this;
    const ct = again ? reference.capsule : run.result.inputs.ct;
    const use = spongeUse(run, call, again ? MADE.check : MADE.rejection, 'SHAKE256', SEED_BYTES);
    const inputs = [
      { label: 'rejection seed z', length: SEED_BYTES },
      { label: again ? 'new capsule' : 'capsule', length: ct.length },
    ];
    return hashStep(use, { inputs, ...this.inState(use, hashJ(reference.z, ct)), note });
  }

  /** An output lies at the start of the state. A stretch that squeezes nothing has none to check. */
  private inState(
    { squeezed, address }: SpongeUse,
    expected: Uint8Array,
  ): { output?: Uint8Array; expected: Uint8Array } {
    const last = squeezed.at(-1);
    return { output: last && sramAt(this.run, last.cycle, address, last.bytes), expected };
  }
}
