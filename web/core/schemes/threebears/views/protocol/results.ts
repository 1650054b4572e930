/** What an operation derives and returns: its hashes, its verdict and its outputs. */
import { equalBytes } from '../../../../base/bytes';
import { plural } from '../../../../base/format';
import type { HashScene, Results, CapsuleVerdict } from './data';
import { bufferAddress } from './element-steps';
import { agreement, sramAt, type StoryMoment } from './moment';
import type { HashName } from './reference';
import { spongeAt } from './sponge';
import type { HashStep, WipeStep } from './steps';

const HASH_INPUTS: Readonly<Record<HashName, readonly string[]>> = {
  'matrix seed': ['private key'],
  message: ['matrix seed and coins'],
  'shared secret': ['matrix seed', 'message'],
  'rejection key': ['private key', 'marker 0xff'],
  'rejection secret': ['rejection key', 'capsule'],
};

const OUTPUT_LABELS: Readonly<Record<string, string>> = {
  pk: 'Public key',
  ct: 'Capsule',
  ss: 'Shared secret',
};

export function hashAt(moment: StoryMoment, step: HashStep): HashScene {
  const sponge = spongeAt(moment, step);
  return {
    kind: 'hash',
    sponge,
    inputs: step.inputBytes.map((length, i) => ({ label: HASH_INPUTS[step.name][i], length })),
    output: {
      label: step.name,
      bytes: step.output.slice(0, sponge.squeezed.done),
      agrees: agreement(moment, step),
    },
  };
}

export function verdictAt({ run, story, cycle }: StoryMoment): CapsuleVerdict | undefined {
  if (!run.events.named('verdict').lastUpTo(cycle)) return undefined;
  const rejected = Boolean(run.result.probed.verdict?.rejected);
  const differences = story.steps.flatMap((step) => {
    if (step.kind === 'compare' && step.differs) return step.name.replace('′', '');
    if (step.kind === 'hide' && step.differing?.length)
      return plural(step.differing.length, 'nibble');
    return [];
  });
  return { rejected, differences, agrees: rejected === story.reference.rejects };
}

export function resultsAt(moment: StoryMoment, { topSp, length }: WipeStep): Results {
  const outputs = Object.entries(moment.story.reference.outputs).map(([name, expected]) => {
    const bytes = sramAt(moment, bufferAddress(moment.run, name), expected.length);
    return { label: OUTPUT_LABELS[name], bytes, agrees: equalBytes(bytes, expected) };
  });
  // The wipe pushes zeros downward, and then puts SP back.
  const stack = sramAt(moment, topSp - length + 1, length);
  const zeros = length - 1 - stack.findLastIndex((byte) => byte !== 0);
  return { kind: 'results', outputs, wiped: { done: zeros, total: length } };
}
