/** What the BigInt model says an operation's values should be, from its inputs alone. */
import { concatBytes } from '@noble/hashes/utils.js';
import { equalBytes, toLittleEndian } from '../../../../base/bytes';
import type { RecordedRun } from '../../../../run/history/recording';
import { bearsParameters } from '../../descriptor';
import type { Buffers } from '../../../../run/kem/operations';
import { MESSAGE_BITS } from '../../model/melas';
import { byteArgument, type Call } from '../../../protocol/calls';
import type { Known } from '../../../protocol/ledger';
import { nameOf } from '../../../protocol/names';
import { ELEMENT_BYTES } from '../../model/field';
import {
  BearsModel,
  MATRIX_SEED_BYTES,
  Purpose,
  vectorElement,
  type BearsParameters,
} from '../../model/threebears';
import { noiseName } from './names';

/** Of `purpose` in sample.h's `noise_source`. */
const PURPOSE_OFFSET = 3;

export const MESSAGE_BYTES = MESSAGE_BITS / 8;

export type HashName =
  'matrix seed' | 'message' | 'shared secret' | 'rejection key' | 'rejection secret';

export class Reference {
  readonly message: Uint8Array;
  /** In decapsulation: the code word before correction, and its wrong bits if at most two are. */
  readonly receivedWord: bigint | undefined;
  readonly errors: readonly number[] | undefined;
  readonly rejects: boolean;
  readonly outputs: Buffers;
  readonly wordBits: number;
  readonly parameters: BearsParameters;
  /** The message that the operation receives. */
  readonly arrived: 'pk' | 'ct';

  private readonly model: BearsModel;
  private readonly inputs: Buffers;
  private readonly sk: Uint8Array;
  private readonly matrixSeed: Uint8Array;
  private readonly capsuleSeed: Uint8Array;

  constructor(private readonly run: RecordedRun) {
    const { firmware, result } = run;
    const parameters = (this.parameters = bearsParameters(firmware.host.scheme));
    const { op, inputs } = result;
    this.arrived = op === 'decaps' ? 'ct' : 'pk';
    const model = (this.model = new BearsModel(parameters));
    this.wordBits = model.wordBits;
    this.inputs = inputs;
    this.sk = op === 'decaps' ? inputs.sk : inputs.coins;
    const pk = op === 'encaps' ? inputs.pk : model.keygen(this.sk);
    this.matrixSeed = pk.subarray(0, MATRIX_SEED_BYTES);

    let coins = inputs.coins;
    if (op === 'decaps') {
      this.receivedWord = model.receivedWord(this.sk, inputs.ct);
      this.errors = model.errorsIn(this.receivedWord);
      // Past two errors no message is the right one, so the model goes on from the chip's.
      const message =
        this.errors?.reduce((word, bit) => word ^ (1n << BigInt(bit)), this.receivedWord) ??
        result.probed['word-corrected']?.message;
      coins = toLittleEndian(message ?? 0n, MESSAGE_BYTES);
    }
    this.capsuleSeed = concatBytes(this.matrixSeed, coins);
    const hashesCoins = op === 'encaps' && !parameters.cca;
    this.message = hashesCoins ? this.hash('message') : coins;

    const makesCapsule = op === 'encaps' || (op === 'decaps' && parameters.cca);
    const capsule = makesCapsule ? model.encaps(pk, coins).ct : new Uint8Array();
    this.rejects = op === 'decaps' && parameters.cca && !equalBytes(capsule, inputs.ct);
    const ss = this.hash(this.rejects ? 'rejection secret' : 'shared secret');
    this.outputs = op === 'keygen' ? { pk } : op === 'encaps' ? { ct: capsule, ss } : { ss };
  }

  nibblesIn(capsule: Uint8Array): Uint8Array {
    return capsule.subarray(-this.wordBits / 2);
  }

  /** Alice's C for some inputs of decapsulation. */
  mask({ sk, ct }: Buffers): bigint {
    return this.model.mask(sk, ct);
  }

  nibblesUnder(mask: bigint): Uint8Array {
    return this.model.hide(mask, this.message);
  }

  matrixEntry(row: number, column: number): Known<bigint> {
    const expected = this.model.matrixEntry(this.matrixSeed, row, column);
    return { name: nameOf('M', row, column), expected };
  }

  noise(ofKey: boolean, index: number): Known<bigint> {
    const expected = ofKey
      ? this.model.noise(Purpose.Keygen, this.sk, index)
      : this.model.noise(Purpose.Encaps, this.capsuleSeed, index);
    return { name: noiseName(ofKey, index, this.parameters.dimension), expected };
  }

  /** For a call whose second and third arguments are a `noise_source` and an index. */
  noiseOfCall(call: Call): Known<bigint> {
    const purpose = this.run.history.dataAt(call.start)[call.args[1] + PURPOSE_OFFSET];
    return this.noise(purpose === Purpose.Keygen, byteArgument(call, 2));
  }

  /** Element `index` of the vector that arrived: the public key's or the capsule's. */
  received(index: number): Known<bigint> {
    const vector = this.inputs[this.arrived].subarray(
      this.arrived === 'pk' ? MATRIX_SEED_BYTES : 0,
    );
    const name = nameOf(this.arrived === 'pk' ? 'A' : 'B', index);
    return { name, expected: vectorElement(vector, index) };
  }

  /** The element that starts so many bytes into the message. The seed is shorter than one. */
  receivedAt(offset: number): Known<bigint> {
    return this.received(Math.floor(offset / ELEMENT_BYTES));
  }

  hash(name: HashName): Uint8Array {
    const { model, sk } = this;
    switch (name) {
      case 'matrix seed':
        return this.matrixSeed;
      case 'message':
        return model.hash(Purpose.Encaps, MESSAGE_BYTES, this.capsuleSeed);
      case 'shared secret':
        return model.hash(Purpose.Encaps, MESSAGE_BYTES, this.matrixSeed, this.message);
      case 'rejection key':
        return model.rejectionKey(sk);
      case 'rejection secret':
        return model.rejectionSecret(sk, this.inputs.ct);
    }
  }
}
