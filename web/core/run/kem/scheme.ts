/** What a descriptor says about a scheme. See docs/developing/adding-a-scheme.md. */
import { InputError, quoted } from '../../base/errors';
import type { Phase } from '../phases';
import type { ByteRange } from '../call';
import type { Kernel } from './kernel';
import type { KemOperation, OperationName } from './entry-points';
import type { ExchangeResults } from './results';

/** What crosses the wire. */
export type Message = 'pk' | 'ct';

/** A run of bytes in a public key or capsule. A message's fields cover it in order. */
export interface Field extends ByteRange {
  readonly label: string;
  readonly description: string;
  /** What its bits are grouped into. */
  readonly unit: { readonly name: string; readonly bits: number };
}

/** An exchange whose three operations have all succeeded, and what the host build finds out about it. */
export interface Finished {
  readonly results: Required<ExchangeResults>;
  readonly match: boolean;
  /** The bits in which each message arrived other than it was sent. */
  readonly changed: Readonly<Record<Message, readonly number[]>>;
  /** Whether the capsule differs from Bob's in more bits than can be flipped. */
  readonly capsuleSwapped: boolean;
  /** Whether his capsule, had it arrived as he sent it, would have given Alice his secret. */
  readonly opensAsSent: boolean;
  /** Whether Alice rejected the capsule. Undefined for a scheme with no `rejectionSeedAt`. */
  readonly usedDecoy: boolean | undefined;
}

/** What Alice did. Each kind has a usual headline. */
export interface Account {
  /** `foreign` if she accepted another's capsule, and `exposed` if a secret is one that anyone knows. */
  readonly kind: 'clean' | 'harmless' | 'corrected' | 'broken' | 'rejected' | 'foreign' | 'exposed';
  readonly headline?: string;
  readonly why: string;
}

export interface Explanation {
  readonly kind: Account['kind'] | 'refused';
  readonly headline: string;
  readonly why: string;
}

/** Flips that are worth a button, because their effect is certain. */
export interface SuggestedFlips {
  readonly label: string;
  /** What a screen reader says, if the label is only a sign. */
  readonly name?: string;
  readonly message: Message;
  readonly bits: readonly number[];
}

/** What the Exchange screen says, in a sentence or two each. */
export interface Story {
  readonly running: Readonly<Record<KemOperation, string>>;
  /** It says only what the run shows. `explainExchange` adds which change was to blame. */
  readonly account: (finished: Finished) => Account;
  /** Why an operation returns −1, if it can. */
  readonly refusal?: Readonly<Partial<Record<KemOperation, string>>>;
  readonly suggested?: {
    readonly title: string;
    readonly means: string;
    readonly flips: readonly SuggestedFlips[];
  };
}

/** SHA-256 digests of the records that NIST's known-answer generator gives, as text. */
export interface KnownAnswerDigests {
  readonly firstRecord: string;
  readonly hundredRecords: string;
}

export interface Scheme {
  readonly name: string;
  readonly label: string;
  /** Schemes of a family share their firmware's sources and their views. */
  readonly family: string;
  /** What headings call it, if that is not its label. */
  readonly commonName?: string;
  /** What key files call it, if that is not its label. */
  readonly algorithm?: string;
  /** Whether a quantum computer would break it. */
  readonly classical?: boolean;
  /** A few words on its standing, such as "standard (FIPS 203)" or "not a standard". */
  readonly status: string;
  /** Whether a key may safely open capsules that an attacker chose. */
  readonly cca: boolean;
  /** What its designers claim, such as "Category 1". Without one, it is ranked against no other. */
  readonly level?: string;
  /** Whether it is its family's choice for about 128 bits of security, which comparisons start with. */
  readonly rival?: boolean;
  /** Its host build has all of these. An image may leave kernels out. */
  readonly operations: readonly OperationName[];
  /** Those of its operations that are not the KEM's. `withKernels` gives both lists. */
  readonly kernels: readonly Kernel[];
  readonly bytes: Readonly<
    Record<'pk' | 'sk' | 'ct' | 'ss' | 'keygenCoins' | 'encapsCoins', number>
  >;
  readonly fields: Readonly<Record<Message, readonly Field[]>>;
  readonly privateKey: {
    /** Whether it is key generation's coins, unchanged. */
    readonly isCoins: boolean;
    /** If key generation's coins may stand in for it: whether they are those of a given key. */
    readonly isFromSeed?: (seed: Uint8Array, sk: Uint8Array) => boolean;
    /** Whether it starts with those coins, from which the public key then follows. */
    readonly startsWithCoins?: boolean;
    /** Where it holds a copy of the public key, if it does. */
    readonly publicKeyAt?: number;
    /** Where it holds the seed of implicit rejection's decoy, if nothing else depends on that. */
    readonly rejectionSeedAt?: number;
    /** What the constant-time check takes as public in it. */
    readonly publicParts?: readonly ByteRange[];
  };
  /** Whether a capsule is just the sender's own public key, as in Diffie-Hellman. */
  readonly capsuleIsPublicKey?: boolean;
  /** Whether decapsulation reads the public key, which its images must then keep in EEPROM. */
  readonly decapsNeedsPublicKey?: boolean;
  /** Whether it is another scheme with a short private key, for programs that use the port. */
  readonly streams?: boolean;
  readonly phases: readonly Phase[];
  /** Probes that fire once in an operation, and whose values its result keeps. */
  readonly keptProbes?: readonly string[];
  readonly story: Story;
  readonly digests?: KnownAnswerDigests;
  /** Where the digests come from, as a sentence. */
  readonly digestSource?: string;
}

/** Whether a private key that a user gave is key generation's coins, and not what it makes. */
export function isKeygenCoins({ privateKey, bytes }: Scheme, sk: Uint8Array): boolean {
  return privateKey.isCoins || sk.length !== bytes.sk;
}

/** Whether a private key alone tells its public key. */
export function givesPublicKey({ privateKey }: Scheme): boolean {
  const { isCoins, startsWithCoins = false, publicKeyAt } = privateKey;
  return isCoins || startsWithCoins || publicKeyAt !== undefined;
}

export function findScheme(schemes: readonly Scheme[], name: string): Scheme {
  const scheme = schemes.find((candidate) => candidate.name === name);
  if (scheme) return scheme;
  const known = schemes.map((candidate) => candidate.name).join(', ');
  throw new InputError(`There is no scheme ${quoted(name)}. Choose from ${known}.`);
}

export const BYTE_UNIT: Field['unit'] = { name: 'byte', bits: 8 };

/** Places fields one after another. */
export function layOut(parts: readonly Omit<Field, 'start'>[]): Field[] {
  let end = 0;
  return parts.map((part) => ({ ...part, start: (end += part.bytes) - part.bytes }));
}

export function totalBytes(fields: readonly Field[]): number {
  return fields.reduce((sum, field) => sum + field.bytes, 0);
}
