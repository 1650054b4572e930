/** What the entry points are called, and the shape of their descriptions. */
import type { ByteRange } from '../call';

export const KEM_OPERATIONS = ['keygen', 'encaps', 'decaps'] as const;
export const OPERATIONS = [...KEM_OPERATIONS, 'mac', 'keccak', 'x25519'] as const;
export type KemOperation = (typeof KEM_OPERATIONS)[number];
export type OperationName = (typeof OPERATIONS)[number];

export const OPERATION_LABELS: Readonly<Record<OperationName, string>> = {
  keygen: 'Key generation',
  encaps: 'Encapsulation',
  decaps: 'Decapsulation',
  mac: 'MAC',
  keccak: 'Keccak-f[1600]',
  x25519: 'X25519',
};

export const KEM_SYMBOLS: Readonly<Record<KemOperation, string>> = {
  keygen: 'crypto_kem_keypair_derand',
  encaps: 'crypto_kem_enc_derand',
  decaps: 'crypto_kem_dec',
};

/** Buffers by the names that the entry points give them. */
export type Buffers = Readonly<Record<string, Uint8Array>>;

export function isKemOperation(name: OperationName): name is KemOperation {
  return KEM_OPERATIONS.some((op) => op === name);
}

export interface Argument {
  readonly name: string;
  readonly bytes: number;
  /** An `unused` pointer has no buffer behind it. */
  readonly direction: 'in' | 'out' | 'in-out' | 'unused';
  /** It passes through the chip's port, and its pointer has no buffer behind it either. */
  readonly port?: 'in' | 'out';
  /** For an input: what the constant-time check takes as public. The rest is secret. */
  readonly publicParts?: readonly ByteRange[];
  /** For an input that people keep in key files: which key it is. */
  readonly key?: { readonly role: 'pk' | 'sk'; readonly algorithm: string };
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

export function input(name: string, bytes: number): Argument {
  return { name, bytes, direction: 'in' };
}

export function publicInput(name: string, bytes: number): Argument {
  return { ...input(name, bytes), publicParts: [{ start: 0, bytes }] };
}

export function output(name: string, bytes: number): Argument {
  return { name, bytes, direction: 'out' };
}

export function updated(name: string, bytes: number): Argument {
  return { name, bytes, direction: 'in-out' };
}
