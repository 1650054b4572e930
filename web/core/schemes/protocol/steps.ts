/** The steps that every family has: those on the elements of its equations, and hashes. */
import { equalBytes, toHex } from '../../base/bytes';
import { formatCount, plural } from '../../base/format';
import type { Extent } from '../../run/walk/walk';
import { besideBoard } from './board';
import type { ElementWork, HashScene } from './data';
import type { Holding } from './ledger';
import { arrivedName } from './names';
import { describeSponge, spongeAt } from './sponge';
import type { SpongeUse } from './sponge-use';
import { agreement, type Effects, type Moment, type Step } from './story';

interface Words {
  /** Of its panel. */
  readonly title: string;
  readonly announcement: string;
  /** A sentence without its full stop, to which a product or a sponge adds how far it has come. */
  readonly doing: string;
  readonly done: string;
}

interface ElementFacts extends Effects {
  /** What it reads, if it writes no buffer. */
  readonly reads?: Holding;
  /** Whether whatever it did besides writing is right. */
  readonly agrees?: boolean;
}

export function elementStep({ start, end }: Extent, facts: ElementFacts, words: Words): Step {
  const { writes, reads, factors, sponge, output } = facts;
  const holding = writes ?? reads;
  const name = holding?.name ?? '';
  const workAt = (moment: Moment): ElementWork => ({
    kind: 'work',
    title: words.title,
    target: name,
    about: holding && moment.story.describe(name),
    factors,
    terms: holding?.terms ?? [],
    digits:
      writes?.digitsIn(moment.run.history.dataAt(Math.min(moment.cycle, end))) ??
      reads?.digits ??
      new Int16Array(),
    cycles: { done: Math.min(moment.cycle, end) - start, total: end - start },
    agrees: agreement(moment),
  });
  const progressOf = (aside: ElementWork | HashScene['sponge']): string => {
    if (aside.kind === 'sponge') return `: ${describeSponge(aside)}`;
    const { done, total } = aside.cycles;
    return factors ? `: ${formatCount(done)} of ${formatCount(total)} cycles done` : '';
  };
  return {
    kind: 'element',
    ...{ start, end, name, announcement: words.announcement, effects: facts },
    agrees: (writes?.agrees ?? true) && (facts.agrees ?? true),
    difference: output === 'differs' ? arrivedName(name) : undefined,
    show(moment) {
      const aside = sponge ? spongeAt(moment, sponge) : workAt(moment);
      const sentence = moment.running ? words.doing + progressOf(aside) : words.done;
      return { scene: besideBoard(moment, aside), sentence: `${sentence}.` };
    },
  };
}

/** Gives what to say after the name of each element that a run samples, in their order. */
export function samplingRemarks(describe: (name: string) => string): (name: string) => string {
  const sampled = new Set<string>();
  return (name) => {
    if (sampled.has(name)) return ' again, as it was dropped to save RAM';
    sampled.add(name);
    return `, ${describe(name)}`;
  };
}

/** What is said of an element once it has been made again and compared. */
export function describeComparison(name: string, differs: boolean): string {
  return `${name} ${differs ? 'differs from' : 'is the same as'} the ${arrivedName(name)} that arrived`;
}

interface HashFacts {
  readonly inputs: HashScene['inputs'];
  /** What the chip made, unless the hash stays open, and what the model makes. */
  readonly output?: Uint8Array;
  readonly expected: Uint8Array;
  /** A sentence on what is unusual about it. */
  readonly note?: string;
}

export function hashStep(use: SpongeUse, { inputs, output, expected, note }: HashFacts): Step {
  const { start, end, making } = use;
  const from = inputs.map(({ label }) => label).join(' and ');
  return {
    kind: 'hash',
    ...{
      start,
      end,
      name: making,
      announcement: `${output ? 'derive' : 'absorb input for'} the ${making}`,
    },
    agrees: !output || equalBytes(output, expected),
    show(moment) {
      const sponge = spongeAt(moment, use);
      const bytes = output?.slice(0, sponge.squeezed.done) ?? new Uint8Array();
      const done =
        bytes.length > 0
          ? `The hash has given the ${making}: ${plural(bytes.length, 'byte')}, starting ${toHex(bytes.subarray(0, 4))}.`
          : `The sponge of the ${making} has absorbed ${plural(sponge.absorbed.done, 'byte')} in this step, and waits.`;
      return {
        scene: {
          kind: 'hash',
          ...{ sponge, inputs, note },
          output: { label: making, bytes, agrees: output && agreement(moment) },
        },
        sentence: moment.running
          ? `Hashing the ${from} into the ${making}: ${describeSponge(sponge)}.`
          : done,
      };
    },
  };
}
