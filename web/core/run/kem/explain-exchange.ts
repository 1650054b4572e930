/** Plain words for what became of an exchange of any scheme, from its descriptor's story. */
import { equalBytes } from '../../base/bytes';
import { MAX_FLIPS, secretsMatch } from './exchange';
import { KEM_OPERATIONS, OPERATION_LABELS, type KemOperation } from './operations';
import type { ExchangeResults } from './results';
import type { Explanation, Harm, Message, Scheme } from './scheme';
import { fieldOfBit } from './wire';

const HEADLINES = {
  clean: 'Both chips hold the same secret',
  harmless: 'The change did no harm',
  rejected: 'Alice rejected the capsule',
  broken: 'The secret is broken',
} as const;

function changedBits(sent: Uint8Array, arrived: Uint8Array): number[] {
  return Array.from({ length: 8 * sent.length }, (_, bit) => bit).filter(
    (bit) => ((sent[bit >> 3] ^ arrived[bit >> 3]) >> (bit & 7)) & 1,
  );
}

/** Why an operation returned −1, as a sentence. */
export function describeRefusal({ story }: Scheme, op: KemOperation): string {
  return story.refusal?.[op] ?? 'An input failed its check.';
}

function harmOf(scheme: Scheme, message: Message, bits: readonly number[]): Harm {
  const fields = new Set(bits.map((bit) => fieldOfBit(scheme.fields[message], bit)));
  return (fields.size === 1 ? [...fields][0].harm : undefined) ?? scheme.story.harm[message];
}

function explainFinished(scheme: Scheme, results: Required<ExchangeResults>): Explanation {
  const { keygen, encaps, decaps } = results;
  const { story } = scheme;
  const as = (kind: keyof typeof HEADLINES, why: string): Explanation => ({
    kind,
    headline: HEADLINES[kind],
    why,
  });
  const match = secretsMatch(results);
  if (!equalBytes(keygen.outputs.sk, decaps.inputs.sk)) {
    const used = 'Alice opened the capsule with the private key that you gave';
    return match
      ? as('clean', `${used}, in place of the one that she had just made.`)
      : as('broken', `${used}. The capsule that arrived is not Bob's, or is not for that key.`);
  }
  const own = story.explain?.(results);
  if (own) return own;

  const changed = {
    pk: changedBits(keygen.outputs.pk, encaps.inputs.pk),
    ct: changedBits(encaps.outputs.ct, decaps.inputs.ct),
  };
  const altered = (['pk', 'ct'] as const).filter((message) => changed[message].length > 0);
  if (altered.length === 0) {
    return match
      ? as('clean', story.clean)
      : as('broken', "Nothing was changed on the wire, yet Alice's secret is not Bob's.");
  }
  if (match) {
    const reasons = new Set(altered.flatMap((message) => story.harmless?.[message] ?? []));
    return as('harmless', [...reasons].join(' ') || "Alice still came to Bob's secret.");
  }
  // A message that was swapped whole may be a valid one, which no check rejects.
  if (changed.ct.length > MAX_FLIPS) {
    return as('broken', "The capsule that arrived is not Bob's, so Alice has another secret.");
  }
  if (changed.pk.length > MAX_FLIPS) {
    return as(
      'broken',
      "Bob used a public key that is not Alice's, so she cannot find his secret.",
    );
  }
  const harms = altered.map((message) => harmOf(scheme, message, changed[message]));
  const { kind, why } = harms.find((harm) => harm.kind === 'rejected') ?? harms[0];
  return as(kind, altered.length > 1 ? `Both messages were changed. ${why}` : why);
}

/** Undefined until the exchange has ended. */
export function explainExchange(scheme: Scheme, results: ExchangeResults): Explanation | undefined {
  const refused = KEM_OPERATIONS.find((op) => results[op]?.status);
  if (refused) {
    return {
      kind: 'refused',
      headline: `${OPERATION_LABELS[refused]} refused its input`,
      why: `${describeRefusal(scheme, refused)} The function returned −1, and the exchange stops there.`,
    };
  }
  const { keygen, encaps, decaps } = results;
  if (!keygen || !encaps || decaps?.stop !== 'returned') return undefined;
  return explainFinished(scheme, { keygen, encaps, decaps });
}
