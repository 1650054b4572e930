/** The plan of an operation: its steps in a few named groups. */
import type { RecordedRun } from '../../../../run/history/recording';
import { FALLBACK_HEADING, verdictWord, WIPE_HEADING } from '../../../protocol/results';
import {
  chaptersOf,
  heading,
  type Heading,
  type Step,
  type StoryChapter,
} from '../../../protocol/story';
import { MADE } from './hashes';

const SEEDS = heading(
  'Seeds',
  'hash the coins',
  "Hash the coins into ρ, from which anyone can expand the matrix A, and σ, which gives Alice's secret and noise.",
);
const KEY = heading(
  'Public key',
  't = A · s + e',
  "Multiply A by Alice's small secret s, and add noise e so that s cannot be worked out.",
);
const KEY_HASH = heading(
  "Key's hash",
  'for the private key',
  'Hash the public key, and keep the hash in the private key.',
);
const CHECK_PUBLIC = heading(
  'Check the key',
  'and hash it',
  'Refuse a public key that holds a number of 3,329 or more. Hash any other.',
);
const CHECK_PRIVATE = heading(
  'Check the key',
  'by its hash',
  'Hash the public key that lies inside the private key. It must match the hash stored beside it.',
);
const SECRET = heading(
  'Secret',
  'hash the message',
  "Hash the message and the key's hash into the shared secret, and into r, which gives all of Bob's noise.",
);
const VECTOR = heading(
  'Capsule',
  'u = Aᵀ · y + e′',
  "Multiply A, transposed, by Bob's small secret y, add noise, and round.",
);
const HIDE = heading(
  'Hide the message',
  'v = t · y + e″ + m',
  "Multiply Alice's public key by y to make a mask, add the message, and round.",
);
const OPEN = heading(
  'Unmask',
  'w = v − s · u',
  "Multiply u by Alice's secret, which gives almost Bob's mask, and take that off v.",
);
const READ = heading(
  'Read bits',
  'round w',
  'Round each coefficient of w to a bit. ML-KEM has no code to mend a wrong one.',
);
export const AGAIN: Heading = {
  ...heading(
    'Make again',
    'same capsule?',
    'Make the capsule again from the message, as an honest Bob would have. Accept it only if every byte is the same.',
  ),
  outcome: verdictWord,
};

export function mlKemChapters({ result }: RecordedRun, steps: readonly Step[]): StoryChapter[] {
  const read = steps.findIndex(({ kind }) => kind === 'read');
  let previous: Heading | undefined;
  const ofKeygen = ({ name }: Step, i: number): Heading => {
    if (name === MADE.keySeeds) return SEEDS;
    return steps.at(i + 1)?.kind === 'wipe' ? KEY_HASH : KEY;
  };
  const ofEncaps = ({ name }: Step): Heading => {
    if (name === MADE.capsuleSeeds) return SECRET;
    if (previous === undefined || previous === CHECK_PUBLIC) return CHECK_PUBLIC;
    return name === 'v' || previous === HIDE ? HIDE : VECTOR;
  };
  const ofDecaps = ({ kind, name }: Step, i: number): Heading => {
    if (name === MADE.keyHash) return CHECK_PRIVATE;
    if (i <= read) return i < read ? OPEN : READ;
    if (name === MADE.rejection) return FALLBACK_HEADING;
    return kind === 'hash' && previous !== AGAIN ? SECRET : AGAIN;
  };
  const ofStep = result.op === 'keygen' ? ofKeygen : result.op === 'encaps' ? ofEncaps : ofDecaps;
  return chaptersOf(
    steps,
    steps.map((step, i) => (previous = step.kind === 'wipe' ? WIPE_HEADING : ofStep(step, i))),
  );
}
