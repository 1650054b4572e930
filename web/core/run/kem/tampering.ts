/** What was done to an exchange's messages, and what came of it, in a sentence each. */
import { plural } from '../../base/format';
import { ROLES } from '../../base/keys/read-bytes';
import type { Subject } from '../subject';
import { exchangeOnHost } from './exchange';
import type { HostBuild } from './host';
import type { Message } from './scheme';
import { exchangeFromSeed } from './seed';

type Tampered = Pick<Subject, 'flips' | 'given'>;

/** The messages that have crossed the wire when an operation starts. */
const RECEIVED: Readonly<Partial<Record<string, readonly Message[]>>> = {
  encaps: ['pk'],
  decaps: ['pk', 'ct'],
};

/** Undefined if nothing that the operation depends on was touched. Without flips there is no wire. */
export function describeTampering({ flips, given }: Tampered, op = ''): string | undefined {
  if (!flips) return undefined;
  const changes = (RECEIVED[op] ?? []).flatMap((message) => {
    const [name, { length }] = [ROLES[message], flips[message]];
    return [
      ...(given?.[message] ? [`the ${name} replaced by a pasted one`] : []),
      ...(length > 0 ? [`${plural(length, 'bit')} of the ${name} flipped`] : []),
    ];
  });
  return changes.length > 0 ? `Tampered with on the wire: ${changes.join(', and ')}.` : undefined;
}

/** The host build plays the whole exchange, of which the chip runs one operation. */
export function describeTamperedEnd(host: HostBuild, { seed, given, flips }: Subject): string {
  const exchange = exchangeFromSeed(host.scheme, seed, given, flips);
  const { alice, match } = exchangeOnHost(host, exchange);
  if (!alice) return 'Bob refuses the public key, so he has no secret.';
  if (alice.status !== 0) return 'Alice refuses what she is given, so she has no secret.';
  return match
    ? 'Alice and Bob still end with the same secret.'
    : 'Alice ends with a secret that is not Bob’s.';
}
