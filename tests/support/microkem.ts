/** Every public function of MicroKem, with inputs and the answers of independent code. */
import { x25519 } from '@noble/curves/ed25519.js';
import { shake128, shake256 } from '@noble/hashes/sha3.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';
import { flipBits } from '../../web/core/base/bytes';
import type { CallArgument } from '../../web/core/run/call';
import { BearsModel } from '../../web/core/schemes/threebears/model/threebears';
import { DIFFIE_HELLMAN } from './curve-kems';
import { ML_KEM_SETS, nobleExchange, shortKeyOf } from './ml-kem-sets';

/** An output starts as junk, and must end as `expected`. */
export type Argument = CallArgument & { readonly expected?: Uint8Array };

export interface LibraryCall {
  readonly name: string;
  /** Of a streaming function, those after the callbacks and their context. */
  readonly args: readonly Argument[];
  /** What its callback may read, and what it must write. */
  readonly stream?: { readonly read?: Uint8Array; readonly written?: Uint8Array };
  readonly eeprom?: Uint8Array;
}

const seeded = (label: string, dkLen: number) => shake128(utf8ToBytes(label), { dkLen });
const secret = (bytes: Uint8Array): Argument => ({ kind: 'secret', bytes });
const known = (bytes: Uint8Array): Argument => ({ kind: 'public', bytes });
const output = (expected: Uint8Array): Argument => ({
  kind: 'public',
  bytes: new Uint8Array(expected.length).fill(0xa5),
  expected,
});

const encapsCoins = seeded('encaps', 32);

function kemCalls(
  prefix: string,
  keygenCoins: Uint8Array,
  { pk, sk, ct, ss }: Readonly<Record<string, Uint8Array>>,
  keyInEeprom = false,
): LibraryCall[] {
  const key: Argument = keyInEeprom ? { kind: 'value', value: 0 } : known(pk);
  return [
    { name: `${prefix}_keypair_derand`, args: [output(pk), output(sk), secret(keygenCoins)] },
    {
      name: `${prefix}_enc_derand`,
      args: [output(ct), output(ss), key, secret(encapsCoins)],
      eeprom: keyInEeprom ? pk : undefined,
    },
    { name: `${prefix}_dec`, args: [output(ss), known(ct), secret(sk)] },
  ];
}

function mlKemCalls(set: (typeof ML_KEM_SETS)[number]): LibraryCall[] {
  const prefix = set.id.replaceAll('-', '');
  const keygenCoins = seeded(set.id, 64);
  const exchange = nobleExchange(set, { keygenCoins, encapsCoins });
  const { pk, sk, ct, ss } = exchange;
  const key = shortKeyOf(keygenCoins, sk);
  // The ordinary function takes the capsule, and the streaming one of ML-KEM-512 rejects it.
  const read = set.k === 2 ? flipBits(ct, [5]) : ct;
  return [
    ...kemCalls(prefix, keygenCoins, exchange),
    {
      name: `${prefix}_stream_keypair`,
      args: [output(key), secret(keygenCoins)],
      stream: { written: pk },
    },
    {
      name: `${prefix}_stream_enc`,
      args: [output(ss), secret(encapsCoins)],
      stream: { read: pk, written: ct },
    },
    {
      name: `${prefix}_stream_dec`,
      args: [output(set.noble.decapsulate(read, sk)), secret(key)],
      stream: { read },
    },
  ];
}

function bearsCalls(): LibraryCall[] {
  const model = new BearsModel({ dimension: 2, variance128: 72, cca: true });
  const sk = seeded('babybear', 40);
  const pk = model.keygen(sk);
  const exchange = { pk, sk, ...model.encaps(pk, encapsCoins) };
  return ['fast', 'tiny', 'eeprom'].flatMap((design) =>
    kemCalls(`babybear_${design}`, sk, exchange, design === 'eeprom'),
  );
}

function curveCalls(): LibraryCall[] {
  const { pk, sk } = DIFFIE_HELLMAN.keygen(seeded('x25519', 32));
  const point = seeded('point', 32);
  return [
    ...kemCalls('x25519', sk, { pk, sk, ...DIFFIE_HELLMAN.encaps(pk, encapsCoins) }),
    {
      name: 'microkem_x25519',
      args: [output(x25519.scalarMult(sk, point)), secret(sk), known(point)],
    },
  ];
}

/** Both lengths pass a block. */
function shakeCall(name: string, hash: typeof shake128): LibraryCall {
  const [message, dkLen] = [seeded(name, 200), 350];
  const lengthOf = (value: number): Argument => ({ kind: 'value', value });
  return {
    name,
    args: [
      output(hash(message, { dkLen })),
      lengthOf(dkLen),
      secret(message),
      lengthOf(message.length),
    ],
  };
}

export const LIBRARY_CALLS: readonly LibraryCall[] = [
  ...ML_KEM_SETS.flatMap(mlKemCalls),
  ...bearsCalls(),
  ...curveCalls(),
  shakeCall('microkem_shake128', shake128),
  shakeCall('microkem_shake256', shake256),
];

/** The callbacks that a streaming function takes, of the two names given. */
export function callbacksOf({ stream = {} }: LibraryCall, write: string, read: string): string[] {
  return [...(stream.written ? [write] : []), ...(stream.read ? [read] : [])];
}
