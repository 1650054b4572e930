/** What the entry points are called. These hold for every scheme. */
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

/** Buffers by the names that the entry points give them. */
export type Buffers = Readonly<Record<string, Uint8Array>>;

export function isKemOperation(name: OperationName): name is KemOperation {
  return KEM_OPERATIONS.some((op) => op === name);
}
