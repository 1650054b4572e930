/** The firmware's entry points, described once for the chip, the host build and the command line. */
import { equalBytes } from '../bytes';
import { InputError } from '../errors';
import { plural } from '../format';
import {
  ALIGNED_BYTES,
  fromAligned,
  isAlignedElement,
  reduce,
  requireAlignedElement,
} from '../model/field';
import type { Scheme } from './schemes';

export const KEM_OPERATIONS = ['keygen', 'encaps', 'decaps'] as const;
export const OPERATIONS = [...KEM_OPERATIONS, 'mac', 'keccak'] as const;
export type KemOperation = (typeof KEM_OPERATIONS)[number];
export type OperationName = (typeof OPERATIONS)[number];

export const OPERATION_LABELS: Readonly<Record<OperationName, string>> = {
  keygen: 'Key generation',
  encaps: 'Encapsulation',
  decaps: 'Decapsulation',
  mac: 'MAC',
  keccak: 'Keccak-f[1600]',
};

export const KECCAK_STATE_BYTES = 200;

/** Buffers by the names that the entry points give them. */
export type Buffers = Readonly<Record<string, Uint8Array>>;

export interface Argument {
  readonly name: string;
  readonly bytes: number;
  readonly direction: 'in' | 'out' | 'in-out';
}

export interface Operation {
  readonly name: OperationName;
  readonly symbol: string;
  readonly arguments: readonly Argument[];
  /** Whether it returns an `int`, 0 for success. */
  readonly returnsStatus: boolean;
  /** Whether two of its outputs mean the same. */
  readonly agree: (output: Uint8Array, reference: Uint8Array) => boolean;
  /** Refuses an input of the right length that the entry point does not allow. */
  readonly checkInput?: (input: Uint8Array, what: string) => void;
}

/** A MAC's result is not unique: it is any aligned value in [0, 2N) with the right residue. */
function sameElement(output: Uint8Array, reference: Uint8Array): boolean {
  return isAlignedElement(output) && reduce(fromAligned(output) - fromAligned(reference)) === 0n;
}

export function operationOf({ bytes }: Scheme, name: OperationName): Operation {
  const input = (name: string, bytes: number): Argument => ({ name, bytes, direction: 'in' });
  const output = (name: string, bytes: number): Argument => ({ name, bytes, direction: 'out' });
  const updated = (name: string, bytes: number): Argument => ({ name, bytes, direction: 'in-out' });
  const kem = { name, returnsStatus: true, agree: equalBytes };
  switch (name) {
    case 'keygen':
      return {
        ...kem,
        symbol: 'crypto_kem_keypair_derand',
        arguments: [
          output('pk', bytes.pk),
          output('sk', bytes.sk),
          input('coins', bytes.keygenCoins),
        ],
      };
    case 'encaps':
      return {
        ...kem,
        symbol: 'crypto_kem_enc_derand',
        arguments: [
          output('ct', bytes.ct),
          output('ss', bytes.ss),
          input('pk', bytes.pk),
          input('coins', bytes.encapsCoins),
        ],
      };
    case 'decaps':
      return {
        ...kem,
        symbol: 'crypto_kem_dec',
        arguments: [output('ss', bytes.ss), input('ct', bytes.ct), input('sk', bytes.sk)],
      };
    case 'mac':
      return {
        name,
        symbol: 'bears_mac',
        arguments: [
          updated('r', ALIGNED_BYTES),
          input('a', ALIGNED_BYTES),
          input('b', ALIGNED_BYTES),
        ],
        returnsStatus: false,
        agree: sameElement,
        checkInput: requireAlignedElement,
      };
    case 'keccak':
      return {
        name,
        symbol: 'keccak_f1600',
        arguments: [updated('state', KECCAK_STATE_BYTES)],
        returnsStatus: false,
        agree: equalBytes,
      };
  }
}

/** What each argument's buffer holds before the call. */
export function initialContents(operation: Operation, inputs: Buffers): Uint8Array[] {
  return operation.arguments.map(({ name, bytes, direction }) => {
    if (direction === 'out') return new Uint8Array(bytes);
    if (!(name in inputs) || inputs[name].length !== bytes) {
      throw new InputError(`${operation.name} needs ${name} of ${plural(bytes, 'byte')}.`);
    }
    operation.checkInput?.(inputs[name], `Operand ${name}`);
    return inputs[name];
  });
}

/** Picks the outputs from what each argument's buffer holds after the call. */
export function outputsOf(operation: Operation, contents: readonly Uint8Array[]): Buffers {
  return Object.fromEntries(
    operation.arguments.flatMap(({ name, direction }, i) =>
      direction === 'in' ? [] : [[name, contents[i]]],
    ),
  );
}
