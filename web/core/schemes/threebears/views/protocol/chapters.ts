/** The plan of an operation: its steps in a few named groups. */
import { plural } from '../../../../base/format';
import type { RecordedRun } from '../../../../run/history/recording';
import { FALLBACK_HEADING, verdictWord, WIPE_HEADING } from '../../../protocol/results';
import {
  chaptersOf,
  heading,
  type Heading,
  type Step,
  type StoryChapter,
} from '../../../protocol/story';
import { flippedBits } from './code-word';
import type { Reference } from './reference';

const SEED = heading(
  'Matrix seed',
  'hash the private key',
  'Hash the private key into a seed from which anyone can expand the matrix M.',
);
const KEY = heading(
  'Public key',
  'A = M ⋆ a + e',
  "Multiply M by Alice's small secret a, and add noise e so that a cannot be worked out.",
);
const CAPSULE = heading(
  'Capsule',
  'B = Mᵀ ⋆ b + e′',
  "Multiply M, transposed, by Bob's small secret b, and add noise.",
);
const MASK = heading(
  'Mask',
  'C = A ⋆ b + e″',
  "Multiply Alice's public key by b. She can compute almost the same number.",
);
const CAPSULE_AND_MASK = heading(
  'Capsule and mask',
  'B = Mᵀ ⋆ b + e′, C = A ⋆ b + e″',
  "Multiply M, transposed, and Alice's public key by Bob's small secret b, and add noise. Both grow at once, so that each part of b is sampled only once.",
);
const MESSAGE = heading(
  'Message',
  'hash the coins',
  'Hash the random coins into a 256-bit message.',
);
const ENCODE = heading(
  'Check bits',
  'Melas code',
  'Add 18 check bits, with which Alice can mend two wrong bits.',
);
const HIDE = heading(
  'Nibbles',
  'hide bits under C',
  'Add each bit to the top of one digit of C, and send four bits of that digit.',
);
const OPEN = heading(
  'Mask',
  'C = B ⋆ a',
  "Multiply the capsule by Alice's secret. That gives almost Bob's mask.",
);
const READ = heading(
  'Read bits',
  'nibbles − C',
  'Take the mask off each nibble, and round what is left to a bit.',
);
const CORRECT = heading('Correct', 'Melas code', 'Find and mend up to two wrong bits.');
const SECRET = heading('Secret', 'hash the message', 'Hash the message into the shared secret.');
export const AGAIN = heading(
  'Make again',
  'B′ and C′',
  'Make the capsule again from the message, as an honest Bob would have.',
);
const COMPARE: Heading = {
  ...heading(
    'Compare',
    'same capsule?',
    'Accept the capsule only if every byte of it is the same.',
  ),
  outcome: verdictWord,
};

/** Tiny has room for one sum, so it compares the nibbles before it makes B′. */
const MASK_AGAIN: Heading = { ...AGAIN, detail: 'C′' };
const COMPARE_IN_TURN: Heading = { ...COMPARE, detail: 'nibbles, then B′' };

function correction(run: RecordedRun, { errors }: Reference, { end }: Step): Heading {
  const outcome = errors ? `${plural(flippedBits(run).length, 'bit')} flipped` : 'too many errors';
  return { ...CORRECT, outcome: ({ cycle }) => (cycle < end ? undefined : outcome) };
}

export function bearsChapters(
  run: RecordedRun,
  reference: Reference,
  steps: readonly Step[],
  isTiny = false,
): StoryChapter[] {
  const { op } = run.result;
  const [again, compare] = isTiny ? [MASK_AGAIN, COMPARE_IN_TURN] : [AGAIN, COMPARE];
  const ofHash = ({ name }: Step, next: Step | undefined): Heading => {
    if (name === 'matrix seed') return next?.name === 'shared secret' ? SECRET : SEED;
    if (name === 'message') return MESSAGE;
    return name.startsWith('rejection') ? FALLBACK_HEADING : SECRET;
  };
  const ofElement = ({ name }: Step, previous: Heading | undefined): Heading => {
    if (op === 'keygen') return KEY;
    if (op === 'encaps' && isTiny) return CAPSULE_AND_MASK;
    if (op === 'encaps') return name === 'e″' ? MASK : (previous ?? CAPSULE);
    if (previous === undefined || previous === OPEN) return OPEN;
    return previous === compare ? compare : again;
  };
  let previous: Heading | undefined;
  const headingOf = (step: Step, i: number): Heading => {
    switch (step.kind) {
      case 'hash':
        return ofHash(step, steps.at(i + 1));
      case 'element':
        return ofElement(step, previous);
      case 'encode':
        return op === 'decaps' ? compare : ENCODE;
      case 'hide':
        return op === 'decaps' ? compare : HIDE;
      case 'read':
        return READ;
      case 'correct':
        return correction(run, reference, step);
      case 'wipe':
        return WIPE_HEADING;
    }
  };
  return chaptersOf(
    steps,
    steps.map((step, i) => (previous = headingOf(step, i))),
  );
}
