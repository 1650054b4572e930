/** The plan of an operation: its steps in a few named groups. */
import { plural } from '../../../../base/format';
import type { OperationName } from '../../../../run/kem/operations';
import { flippedBits } from './code-word';
import type { Chapter } from './data';
import type { StoryMoment } from './moment';
import { verdictAt } from './results';
import type { Step } from './steps';

/** Title, detail and explanation. */
const CHAPTERS = {
  seed: [
    'Matrix seed',
    'hash the private key',
    'Hash the private key into a seed from which anyone can expand the matrix M.',
  ],
  key: [
    'Public key',
    'A = M ⋆ a + e',
    "Multiply M by Alice's small secret a, and add noise e so that a cannot be worked out.",
  ],
  capsule: [
    'Capsule',
    'B = Mᵀ ⋆ b + e′',
    "Multiply M, transposed, by Bob's small secret b, and add noise.",
  ],
  mask: [
    'Mask',
    'C = A ⋆ b + e″',
    "Multiply Alice's public key by b. She can compute almost the same number.",
  ],
  message: ['Message', 'hash the coins', 'Hash the random coins into a 256-bit message.'],
  encode: [
    'Check bits',
    'Melas code',
    'Add 18 check bits, with which Alice can mend two wrong bits.',
  ],
  hide: [
    'Nibbles',
    'hide bits under C',
    'Add each bit to the top of one digit of C, and send four bits of that digit.',
  ],
  open: [
    'Mask',
    'C = B ⋆ a',
    "Multiply the capsule by Alice's secret. That gives almost Bob's mask.",
  ],
  read: [
    'Read bits',
    'nibbles − C',
    'Take the mask off each nibble, and round what is left to a bit.',
  ],
  correct: ['Correct', 'Melas code', 'Find and mend up to two wrong bits.'],
  secret: ['Secret', 'hash the message', 'Hash the message into the shared secret.'],
  again: [
    'Make again',
    'B′ and C′',
    'Make the capsule again from the message, as an honest Bob would have.',
  ],
  compare: ['Compare', 'same capsule?', 'Accept the capsule only if every byte of it is the same.'],
  reject: [
    'Fallback',
    'hash the capsule',
    'Hash the rejection secret, which a bad capsule gets instead. It is always made, so that the time tells nothing.',
  ],
  wipe: ['Wipe', 'zero the stack', 'Overwrite every secret left on the stack.'],
} as const;

type ChapterId = keyof typeof CHAPTERS;

function chapterOf(op: OperationName, step: Step, previous: ChapterId | undefined): ChapterId {
  switch (step.kind) {
    case 'hash':
      if (op === 'keygen') return 'seed';
      if (step.name === 'message') return 'message';
      return step.name.startsWith('rejection') ? 'reject' : 'secret';
    case 'encode':
    case 'hide':
      return op === 'decaps' ? 'compare' : step.kind;
    case 'read':
    case 'correct':
    case 'wipe':
      return step.kind;
    default:
      if (op === 'keygen') return 'key';
      if (op === 'encaps') return step.name === 'e″' ? 'mask' : (previous ?? 'capsule');
      return previous === undefined || previous === 'open' ? 'open' : 'again';
  }
}

function chapterStarts({ run, story }: StoryMoment): Map<ChapterId, number> {
  const starts = new Map<ChapterId, number>();
  let id: ChapterId | undefined;
  for (const step of story.steps) {
    id = chapterOf(run.result.op, step, id);
    if (!starts.has(id)) starts.set(id, step.start);
  }
  return starts;
}

/** Whether a CCA decapsulation has begun to make the capsule again. */
export function isMakingAgain(moment: StoryMoment): boolean {
  return (chapterStarts(moment).get('again') ?? Infinity) <= moment.cycle;
}

function outcomeOf(id: ChapterId, moment: StoryMoment): string | undefined {
  if (id === 'compare') {
    const verdict = verdictAt(moment);
    return verdict && (verdict.rejected ? 'rejected' : 'accepted');
  }
  const step = moment.story.steps.find(({ kind }) => kind === 'correct');
  if (id !== 'correct' || !step || moment.cycle < step.end) return undefined;
  if (!moment.story.reference.errors) return 'too many errors';
  return `${plural(flippedBits(moment.run).length, 'bit')} flipped`;
}

export function planAt(moment: StoryMoment): Chapter[] {
  const { run, cycle } = moment;
  return [...chapterStarts(moment)].map(([id, start], i, starts) => {
    const [title, detail, explanation] = CHAPTERS[id];
    const end = starts.at(i + 1)?.[1] ?? run.result.cycles;
    const progress = cycle < start ? 'pending' : cycle < end ? 'active' : 'done';
    return { title, detail: outcomeOf(id, moment) ?? detail, explanation, start, progress };
  });
}
