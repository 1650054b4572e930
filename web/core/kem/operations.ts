/** The firmware's entry points, described once for the chip, the host build and the command line. */
import type { KeyPlace } from '../avr/program';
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
import type { ByteRange } from '../run/call';
import type { Buffers, OperationName } from './operation-names';
import type { Scheme } from './scheme';

export * from './operation-names';

export const KECCAK_STATE_BYTES = 200;
export const X25519_BYTES = 32;

export interface Argument {
  readonly name: string;
  readonly bytes: number;
  /** An `unused` pointer has no buffer behind it. */
  readonly direction: 'in' | 'out' | 'in-out' | 'unused';
  /** For an input: what the constant-time check takes as public. The rest is secret. */
  readonly publicParts?: readonly ByteRange[];
}

export interface Operation {
  readonly name: OperationName;
  readonly symbol: string;
  readonly arguments: readonly Argument[];
  /** The input that the caller stores from EEPROM address 0. */
  readonly inEeprom?: Argument;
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

/** Where a program of this scheme reads the public key, given where the program says it does. */
export function keyPlaceOf(scheme: Scheme, declared: KeyPlace | undefined): KeyPlace {
  return declared ?? (scheme.decapsNeedsPublicKey ? 'eeprom' : 'buffer');
}

/** To call a program's entry point, use `operationIn`, which knows where its key is. */
export function operationOf(scheme: Scheme, name: OperationName, keyPlace?: KeyPlace): Operation {
  const { bytes } = scheme;
  const input = (name: string, bytes: number): Argument => ({ name, bytes, direction: 'in' });
  const output = (name: string, bytes: number): Argument => ({ name, bytes, direction: 'out' });
  const updated = (name: string, bytes: number): Argument => ({ name, bytes, direction: 'in-out' });
  const open = (name: string, bytes: number): Argument => ({
    ...input(name, bytes),
    publicParts: [{ start: 0, bytes }],
  });
  const pk = open('pk', bytes.pk);
  const keyInEeprom = keyPlaceOf(scheme, keyPlace) === 'eeprom';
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
          keyInEeprom ? { name: 'pk', bytes: 0, direction: 'unused' } : pk,
          input('coins', bytes.encapsCoins),
        ],
        inEeprom: keyInEeprom ? pk : undefined,
      };
    case 'decaps':
      return {
        ...kem,
        symbol: 'crypto_kem_dec',
        arguments: [
          output('ss', bytes.ss),
          open('ct', bytes.ct),
          { ...input('sk', bytes.sk), publicParts: scheme.privateKey.publicParts },
        ],
        inEeprom: scheme.decapsNeedsPublicKey ? pk : undefined,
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
    case 'x25519':
      return {
        name,
        symbol: 'x25519',
        arguments: [
          output('out', X25519_BYTES),
          input('scalar', X25519_BYTES),
          open('point', X25519_BYTES),
        ],
        returnsStatus: false,
        agree: equalBytes,
      };
  }
}

function requireInput(
  operation: Operation,
  { name, bytes }: Argument,
  inputs: Buffers,
): Uint8Array {
  if (!(name in inputs) || inputs[name].length !== bytes) {
    throw new InputError(`${operation.name} needs ${name} of ${plural(bytes, 'byte')}.`);
  }
  operation.checkInput?.(inputs[name], `Operand ${name}`);
  return inputs[name];
}

export function isInput({ direction }: Argument): boolean {
  return direction === 'in' || direction === 'in-out';
}

export function isOutput({ direction }: Argument): boolean {
  return direction === 'out' || direction === 'in-out';
}

/** What each argument's buffer holds before the call. */
export function initialContents(operation: Operation, inputs: Buffers): Uint8Array[] {
  return operation.arguments.map((argument) =>
    isInput(argument) ? requireInput(operation, argument, inputs) : new Uint8Array(argument.bytes),
  );
}

/** What the caller stores from EEPROM address 0 before the call, if anything. */
export function eepromContents(operation: Operation, inputs: Buffers): Uint8Array | undefined {
  return operation.inEeprom && requireInput(operation, operation.inEeprom, inputs);
}

/** Those of `inputs` that the operation reads. */
export function inputsOf(operation: Operation, inputs: Buffers): Buffers {
  const read = [...operation.arguments.filter(isInput), operation.inEeprom];
  return Object.fromEntries(
    Object.entries(inputs).filter(([name]) => read.some((argument) => argument?.name === name)),
  );
}

/** Picks the outputs from what each argument's buffer holds after the call. */
export function outputsOf(operation: Operation, contents: readonly Uint8Array[]): Buffers {
  return Object.fromEntries(
    operation.arguments.flatMap((argument, i) =>
      isOutput(argument) ? [[argument.name, contents[i]]] : [],
    ),
  );
}
