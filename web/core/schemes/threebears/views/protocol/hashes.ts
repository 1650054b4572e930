/** ThreeBears' uses of its sponge, cSHAKE256. */
import { sramAt, type RecordedRun } from '../../../../run/history/recording';
import { callsOf, type Call } from '../../../protocol/calls';
import type { HashScene } from '../../../protocol/data';
import type { Mark, SpongeUse } from '../../../protocol/sponge-use';
import { hashStep } from '../../../protocol/steps';
import type { Step } from '../../../protocol/story';
import { MATRIX_SEED_BYTES, Purpose } from '../../model/threebears';
import { MESSAGE_BYTES, type HashName, type Reference } from './reference';

export const RATE_BYTES = 136;
export const SPONGE_SYMBOLS = ['sponge_absorb', 'sponge_finish'];
export const SPONGE_PROBES = ['byte-absorbed', 'byte-squeezed'];

/** The scheme's parameters and the hash's purpose, which go in with the starting state. */
const PREFIX_BYTES = 16;

const PRIVATE_KEY = { label: 'private key', length: 40 };
const MATRIX_SEED = { label: 'matrix seed', length: MATRIX_SEED_BYTES };

export function inputsOf(run: RecordedRun, name: HashName): HashScene['inputs'] {
  return {
    'matrix seed': [PRIVATE_KEY],
    message: [MATRIX_SEED, { label: 'coins', length: MESSAGE_BYTES }],
    'shared secret': [MATRIX_SEED, { label: 'message', length: MESSAGE_BYTES }],
    'rejection key': [PRIVATE_KEY, { label: 'marker 0xff', length: 1 }],
    'rejection secret': [
      { ...PRIVATE_KEY, label: 'rejection key' },
      { label: 'capsule', length: run.firmware.host.scheme.bytes.ct },
    ],
  }[name];
}

/** `call` holds one whole use. Its output is counted by the probe, unless `squeezed` says how. */
export function spongeUse(
  run: RecordedRun,
  call: Call,
  making: string,
  squeezed?: (paddingStart: number) => Mark[],
): SpongeUse {
  const { start, end, inner } = call;
  // Tiny starts a hash with an empty input, and takes its padding back.
  const absorb = callsOf(inner, 'sponge_absorb').find(({ args }) => args[2] > 0) ?? call;
  const paddingStart = callsOf(inner, 'sponge_finish').at(-1)?.start ?? start;
  const marks = (probe: string): Mark[] =>
    run.events
      .named(probe)
      .between(start, end)
      .map(({ cycle }, i) => ({ cycle, bytes: i + 1 }));
  return {
    ...{ start, end, making, paddingStart },
    ...{ hash: 'cSHAKE256', rate: RATE_BYTES, prefixBytes: PREFIX_BYTES },
    // The state follows the one byte of `position`.
    address: absorb.args[0] + 1,
    absorbStart: absorb.start,
    absorbed: marks('byte-absorbed'),
    squeezed: squeezed?.(paddingStart) ?? marks('byte-squeezed'),
  };
}

export class Hashes {
  private hashesCoins: boolean;

  constructor(
    private readonly run: RecordedRun,
    private readonly reference: Reference,
  ) {
    this.hashesCoins = run.result.op === 'encaps' && !run.firmware.host.scheme.cca;
  }

  /** For a hash that left `length` bytes at `address`. Needs: the hashes in their order. */
  step(call: Call, purpose: number, address: number, length: number): Step {
    const { run } = this;
    const name = this.nameOf(purpose, length);
    return hashStep(spongeUse(run, call, name), {
      inputs: inputsOf(run, name),
      output: sramAt(run, call.end, address, length),
      expected: this.reference.hash(name),
    });
  }

  /** For a call of `bears_hash`. */
  whole(call: Call): Step {
    const [address, length, purpose] = call.args;
    return this.step(call, purpose & 0xff, address, length);
  }

  private nameOf(purpose: number, length: number): HashName {
    if (purpose === Purpose.Reject) return 'rejection secret';
    if (purpose !== Purpose.Encaps)
      return length === MATRIX_SEED_BYTES ? 'matrix seed' : 'rejection key';
    const name = this.hashesCoins ? 'message' : 'shared secret';
    this.hashesCoins = false;
    return name;
  }
}
