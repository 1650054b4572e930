/** What the BigInt model says an operation's values should be, from its inputs alone. */
import { concatBytes } from '@noble/hashes/utils.js';
import { equalBytes, toLittleEndian } from '../../../../base/bytes';
import type { RecordedRun } from '../../../../run/history/recording';
import { bearsParameters } from '../../descriptor';
import type { Buffers } from '../../../../run/kem/operations';
import { MESSAGE_BITS } from '../../model/melas';
import { BearsModel, MATRIX_SEED_BYTES, Purpose, vectorElement } from '../../model/threebears';

export const MESSAGE_BYTES = MESSAGE_BITS / 8;

export type HashName =
  'matrix seed' | 'message' | 'shared secret' | 'rejection key' | 'rejection secret';

export class Reference {
  readonly message: Uint8Array;
  /** In decapsulation: the code word before correction, and its wrong bits if at most two are. */
  readonly receivedWord: bigint | undefined;
  readonly errors: readonly number[] | undefined;
  /** The capsule for `message`. */
  readonly capsule: Uint8Array;
  readonly outputs: Buffers;
  readonly wordBits: number;

  private readonly model: BearsModel;
  private readonly inputs: Buffers;
  private readonly sk: Uint8Array;
  private readonly matrixSeed: Uint8Array;
  private readonly capsuleSeed: Uint8Array;

  constructor({ firmware, result }: RecordedRun) {
    const parameters = bearsParameters(firmware.host.scheme);
    const { op, inputs } = result;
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
    this.capsule = makesCapsule ? model.encaps(pk, coins).ct : new Uint8Array();
    const rejected = op === 'decaps' && parameters.cca && this.rejects;
    const ss = this.hash(rejected ? 'rejection secret' : 'shared secret');
    this.outputs = op === 'keygen' ? { pk } : op === 'encaps' ? { ct: this.capsule, ss } : { ss };
  }

  get rejects(): boolean {
    return !equalBytes(this.capsule, this.inputs.ct);
  }

  nibblesIn(capsule: Uint8Array): Uint8Array {
    return capsule.subarray(-this.wordBits / 2);
  }

  matrixEntry(row: number, column: number): bigint {
    return this.model.matrixEntry(this.matrixSeed, row, column);
  }

  noise(ofKey: boolean, index: number): bigint {
    return ofKey
      ? this.model.noise(Purpose.Keygen, this.sk, index)
      : this.model.noise(Purpose.Encaps, this.capsuleSeed, index);
  }

  /** Element `index` of the vector that arrived: the public key's or the capsule's. */
  received(index: number): bigint {
    const { pk, ct } = this.inputs;
    return vectorElement('ct' in this.inputs ? ct : pk.subarray(MATRIX_SEED_BYTES), index);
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
