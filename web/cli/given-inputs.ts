import { InputError } from '../core/errors';
import { isKemOperation, type KemOperation } from '../core/kem/operation-names';
import { isInput, type Buffers, type OperationName } from '../core/kem/operations';
import { kernelNamed, type Scheme } from '../core/kem/schemes';
import { readBytesOption } from './files';

/** The options that take bytes, with their help texts. */
export const BYTE_OPTIONS = {
  coins: 'coins for the keygen or encaps that --op names',
  pk: 'the public key to encapsulate to, or that decaps reads from EEPROM',
  sk: 'the private key',
  ct: 'the capsule to decapsulate',
  r: "a MAC's accumulator, 392 aligned bytes",
  a: "a MAC's first operand",
  b: "a MAC's second operand",
  state: 'the 200 bytes that keccak permutes',
  scalar: "x25519's scalar, 32 bytes",
  point: "x25519's point, 32 bytes",
} as const;

type ByteOption = keyof typeof BYTE_OPTIONS;
export type ByteOptions = Partial<Record<ByteOption, string>>;

/** A KEM's operation takes its own inputs, and the earlier ones that those can be made from. */
const ACCEPTED: Readonly<Record<KemOperation | 'exchange', readonly string[]>> = {
  exchange: ['sk', 'pk', 'ct'],
  keygen: ['coins', 'sk'],
  encaps: ['coins', 'pk', 'sk'],
  decaps: ['ct', 'sk', 'pk'],
};

/** Whether a given private key meets the seed's public key, because it does not hold its own. */
export function lacksItsPublicKey(
  given: Partial<Buffers>,
  { privateKey, decapsNeedsPublicKey }: Scheme,
  op: OperationName | undefined,
): boolean {
  const holdsIt = privateKey.isCoins || privateKey.publicKeyAt !== undefined;
  const isUsed = op !== 'decaps' || !given.ct || decapsNeedsPublicKey === true;
  return given.sk !== undefined && !given.pk && !holdsIt && isUsed;
}

export function readGivenInputs(
  options: ByteOptions,
  scheme: Scheme,
  op: OperationName | undefined,
): Partial<Buffers> {
  if (op === 'keygen' && options.sk !== undefined && !scheme.privateKey.isCoins) {
    throw new InputError(`${scheme.label}'s private key is not keygen's input. Give --coins.`);
  }
  if (op === 'keygen' && options.coins !== undefined && options.sk !== undefined) {
    throw new InputError("Give --coins or --sk, not both: keygen's coins become the private key.");
  }
  const operands = (op && kernelNamed(op)?.arguments.filter(isInput)) ?? [];
  const accepted =
    op && !isKemOperation(op) ? operands.map(({ name }) => name) : ACCEPTED[op ?? 'exchange'];
  const lengths: Record<string, number> = {
    ...scheme.bytes,
    coins: op === 'keygen' ? scheme.bytes.keygenCoins : scheme.bytes.encapsCoins,
    ...Object.fromEntries(operands.map(({ name, bytes }) => [name, bytes])),
  };
  const given: Record<string, Uint8Array> = {};
  for (const name of Object.keys(BYTE_OPTIONS) as ByteOption[]) {
    const value = options[name];
    if (value === undefined) continue;
    if (!accepted.includes(name)) {
      const takes = accepted.map((option) => `--${option}`).join(', ');
      throw new InputError(
        `--${name} does not apply to ${op ? `--op ${op}` : 'a whole exchange (no --op)'}, which takes ${takes}.`,
      );
    }
    given[name] = readBytesOption(value, `--${name}`, lengths[name]);
  }
  return given;
}
