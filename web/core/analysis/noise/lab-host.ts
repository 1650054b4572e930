/** The firmware's C compiled once for every parameter set: see wasm-core/noise-lab. */
import { fromLittleEndian, toLittleEndian } from '../../base/bytes';
import { hostPath, type ReadAsset } from '../../run/catalogue';
import { instantiate } from '../../run/kem/host';
import { DIGITS } from '../../schemes/threebears/model/field';
import { MESSAGE_BITS, WORD_BYTES } from '../../schemes/threebears/model/melas';
import { NIBBLE_BITS } from '../../schemes/threebears/model/threebears';
import { requireParameters, type LabParameters } from './parameters';

export const LAB_MODULE = 'noise-lab';
/** Key generation's coins, then encapsulation's. */
export const EXCHANGE_COINS_BYTES = 40 + 32;

interface LabExports {
  readonly memory: WebAssembly.Memory;

  host_arguments(): number;
  lab_configure(
    dimension: number,
    variance128: number,
    fec: number,
    cca: number,
    roundingBits: number,
  ): number;
  lab_exchange(coins: number): number;
  melas_encode(word: number): void;
  melas_correct(word: number): void;
}

export interface LabExchange {
  /** The digits of C, as each side computed it. */
  readonly bobDigits: Uint16Array;
  readonly aliceDigits: Uint16Array;
  /** How many bits Alice read otherwise than Bob wrote them, before any correction. */
  readonly wrongBits: number;
  readonly secretsMatch: boolean;
}

export class LabHost {
  private constructor(private readonly exports: LabExports) {}

  static async load(read: ReadAsset): Promise<LabHost> {
    const path = hostPath(LAB_MODULE);
    const exports = await instantiate(await read(path), path, 'the noise lab', 'lab_exchange');
    return new LabHost(exports as unknown as LabExports);
  }

  /** Key generation, encapsulation and decapsulation. */
  exchange(parameters: LabParameters, coins: Uint8Array): LabExchange {
    this.configure(parameters);
    const address = this.exports.lab_exchange(this.place(coins).byteOffset);
    const record = new Uint16Array(this.exports.memory.buffer, address, 2 * DIGITS + 2).slice();
    return {
      bobDigits: record.subarray(0, DIGITS),
      aliceDigits: record.subarray(DIGITS, 2 * DIGITS),
      wrongBits: record[2 * DIGITS],
      secretsMatch: record[2 * DIGITS + 1] === 1,
    };
  }

  melasEncode(message: bigint): bigint {
    return this.runCode('melas_encode', message);
  }

  /** The message that the decoder makes of a word. */
  melasCorrect(word: bigint): bigint {
    return BigInt.asUintN(MESSAGE_BITS, this.runCode('melas_correct', word));
  }

  private runCode(symbol: 'melas_encode' | 'melas_correct', word: bigint): bigint {
    // The decoder reads the number of check bits from the parameters.
    this.configure({
      dimension: 2,
      variance128: 128,
      fec: true,
      cca: false,
      roundingBits: NIBBLE_BITS,
    });
    const bytes = this.place(toLittleEndian(word, WORD_BYTES));
    this.exports[symbol](bytes.byteOffset);
    return fromLittleEndian(bytes);
  }

  private configure(parameters: LabParameters): void {
    requireParameters(parameters);
    const { dimension, variance128, fec, cca, roundingBits } = parameters;
    if (this.exports.lab_configure(dimension, variance128, +fec, +cca, roundingBits) !== 0) {
      throw new Error('The lab module refuses parameters that are in range.');
    }
  }

  private place(bytes: Uint8Array): Uint8Array {
    const { memory } = this.exports;
    const placed = new Uint8Array(memory.buffer, this.exports.host_arguments(), bytes.length);
    placed.set(bytes);
    return placed;
  }
}
