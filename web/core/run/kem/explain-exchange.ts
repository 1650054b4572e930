/**
 * Plain words for what became of an exchange. The scheme's story tells what Alice did. The host
 * build then plays the exchange again without each change, to find the one that is to blame.
 */
import { bitIn, equalBytes } from '../../base/bytes';
import { countUp } from '../../base/numbers';
import { exchangeOnHost, MAX_FLIPS, secretsMatch, type ExchangeInputs } from './exchange';
import type { HostBuild } from './host';
import { KEM_OPERATIONS, OPERATION_LABELS, type Buffers, type KemOperation } from './operations';
import type { ExchangeResults } from './results';
import type { Explanation, Finished, Message, Scheme } from './scheme';

const HEADLINES = {
  clean: 'Both chips hold the same secret',
  harmless: 'The change did no harm',
  corrected: 'Errors were corrected',
  rejected: 'Alice rejected the capsule',
  broken: 'The secret is broken',
  foreign: "Alice opened a capsule that is not Bob's",
  exposed: 'Anyone can know this secret',
} as const;

function changedBits(sent: Uint8Array, arrived: Uint8Array): number[] {
  return countUp(8 * sent.length).filter((bit) => bitIn(sent, bit) !== bitIn(arrived, bit));
}

/** Why an operation returned −1, as a sentence. */
export function describeRefusal({ story }: Scheme, op: KemOperation): string {
  return story.refusal?.[op] ?? 'An input failed its check.';
}

/** Only a decoy depends on the private key's rejection seed. */
function usedDecoy(host: HostBuild, inputs: Buffers, secret: Uint8Array): boolean | undefined {
  const at = host.scheme.privateKey.rejectionSeedAt;
  if (at === undefined) return undefined;
  const sk = inputs.sk.with(at, inputs.sk[at] ^ 1);
  return !equalBytes(host.run('decaps', { ...inputs, sk }).ss, secret);
}

/** Whether the secrets would have matched with only these of the changes on the wire. */
type Survives = (...kept: Message[]) => boolean;

function blameBoth(survives: Survives): string {
  const [pk, ct] = [survives('pk'), survives('ct')];
  if (pk && ct) return 'Neither change would have done harm alone, but together they did.';
  if (pk) return "The capsule's change is to blame: the public key's alone does no harm.";
  if (ct) return "The public key's change is to blame: the capsule's alone does no harm.";
  return 'Both messages were changed, and either change alone would have parted the secrets.';
}

/** What parted the secrets, where the account of Alice's side does not show it. */
function causeOf({ changed }: Finished, survives: Survives, keyGiven: boolean): string | undefined {
  if (!survives()) {
    return keyGiven
      ? 'The private key that you gave does not belong with the public key that Alice sent.'
      : 'This exchange fails even when nothing is changed on the wire.';
  }
  if (changed.pk.length === 0) return undefined;
  return changed.ct.length > 0 ? blameBoth(survives) : "Bob used a public key that is not Alice's.";
}

function explainFinished(
  host: HostBuild,
  exchange: ExchangeInputs,
  results: Required<ExchangeResults>,
): Explanation {
  const { keygen, encaps, decaps } = results;
  const survives: Survives = (...kept) => {
    const [pk, ct] = (['pk', 'ct'] as const).map((m) =>
      kept.includes(m) ? exchange[m] : undefined,
    );
    return exchangeOnHost(host, { ...exchange, pk, ct }).match;
  };
  const changed = {
    pk: changedBits(exchange.keys?.pk ?? keygen.outputs.pk, encaps.inputs.pk),
    ct: changedBits(encaps.outputs.ct, decaps.inputs.ct),
  };
  const finished: Finished = {
    results,
    match: secretsMatch(results) === true,
    changed,
    capsuleSwapped: changed.ct.length > MAX_FLIPS,
    opensAsSent: survives('pk'),
    usedDecoy: usedDecoy(host, decaps.inputs, decaps.outputs.ss),
  };
  const { kind, why, headline = HEADLINES[kind] } = host.scheme.story.account(finished);
  const keyGiven = !equalBytes(keygen.outputs.sk, decaps.inputs.sk);
  if (kind === 'clean' && keyGiven) {
    const used = 'Alice opened the capsule with the private key that you gave';
    return { kind, headline, why: `${used}, in place of the one that she had just made.` };
  }
  if (kind === 'harmless' && !finished.opensAsSent) {
    const mended =
      "Bob's own capsule would have given Alice another secret, but the one that arrived makes up for that.";
    return { kind, headline, why: mended };
  }
  // A valid capsule from someone else parts the secrets whatever Bob did.
  const blames = !finished.match && kind !== 'foreign';
  const cause = blames ? causeOf(finished, survives, keyGiven) : undefined;
  return { kind, headline, why: cause ? `${cause} ${why}` : why };
}

/** `results` are the chips', for those inputs. Undefined until the exchange has ended. */
export function explainExchange(
  host: HostBuild,
  exchange: ExchangeInputs,
  results: ExchangeResults,
): Explanation | undefined {
  const refused = KEM_OPERATIONS.find((op) => results[op]?.status);
  if (refused) {
    return {
      kind: 'refused',
      headline: `${OPERATION_LABELS[refused]} refused its input`,
      why: `${describeRefusal(host.scheme, refused)} The function returned −1, and the exchange stops there.`,
    };
  }
  const { keygen, encaps, decaps } = results;
  if (!keygen || !encaps || decaps?.stop !== 'returned') return undefined;
  return explainFinished(host, exchange, { keygen, encaps, decaps });
}
