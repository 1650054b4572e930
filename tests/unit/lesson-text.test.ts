/** What the lessons' source must keep to. tests/browser/lessons.spec.ts runs them. */
import { describe, expect, it } from 'vitest';
import { GLOSSARY, glossaryEntries } from '../../web/ui/lessons/glossary';
import { LESSON_FILES } from '../support/lesson-files';

/** The steps that links already name. A link with no step opens the first. */
const RELEASED = {
  exchange: `why: Why a new key exchange? | kem: Two messages, one secret
    | key: Make a key by hand | noise: Why noise hides the secret | agree: Bob does the same
    | bit: From nearly equal to one exact bit | full-size: The real thing
    | fate: What became of ThreeBears`,
  limbs: `digits: One number, many digits | limbs: Cut it into limbs
    | fold: A remainder without division | prime: The same trick, at full size
    | aligned: The halves do not fit the words | carry: Almost reduced is good enough
    | bytes: Every byte has a job`,
  scanning: `products: Every byte times every byte | registers: Memory is the other cost
    | operand: Row by row: operand scanning | product: Column by column: product scanning
    | rps: Word by word: RPS | reverse: Why “reverse”? | total: What the order is worth`,
  'triple-mac': `room: No room for the product | three: Three products, three sums
    | column: One column of all three | wrap: The upper columns wrap round
    | fourth: Why no fourth accumulator? | emit: Two words out
    | registers: One accumulator at a time | whole: The whole MAC`,
  karatsuba: `trick: Three products for four | tree: Do it again, and again
    | node: The price of one split | cycles: What each level buys | ram: Paid for in RAM
    | fourth: Where it stops paying | choose: Which would you choose?`,
  cycles: `guess: Guess, then measure | hashing: Why so much hashing?
    | ceiling: The most that one trick can win | fast: So speed up both
    | stack: Now follow the memory | tiny: Never hold a whole factor
    | price: Something always pays`,
  tampering: `melas: Mend a wrong bit | three: One error too many
    | cpa: Eve changes the capsule | reaction: Alice’s reaction is a leak
    | cca: Make the capsule again | clock: Eve has a stopwatch too
    | leak: A comparison that stops early | found: Find the leak | fixed: Mend it`,
  choosing: `rivals: Three ways to agree on a secret | speed: Which is fastest?
    | wire: The price is in bytes | buffers: Count all of the RAM | uno: A chip with 2 KB
    | twice: A chip with 4 KB | role: Does it need all three? | sizes: Which ML-KEM?
    | choose: Now choose`,
  faster: `kernel: A small routine that runs often | measure: Measure before you change
    | careless: A tempting cut | junk: Count down instead | shortcut: Skip what is not needed?
    | unroll: Pay with flash | yours: Your turn | proof: What has been proved?`,
};

it.each(Object.entries(RELEASED))('released links to %s open the same steps', (lesson, list) => {
  const released = list.split('|').map((step) => step.trim());
  const steps = LESSON_FILES.find(({ id }) => id === lesson)?.steps ?? [];
  const present = steps.map(({ id, title }) => `${id}: ${title}`);
  expect(present).toEqual(expect.arrayContaining(released));
  expect(present[0]).toBe(released[0]);
});

/** Everyday uses of words that are also terms. */
const EVERYDAY = /columns of M|(wraps?|remainders) round|Two messages|reaction is a leak/gi;

/** What a reader sees of a step, and no name from the code between. */
function proseOf(source: string): string {
  return source
    .replace(/\b(of|runs|answer|show|after)=\{([^{}]|\{([^{}]|\{[^{}]*\})*\})*\}/g, '')
    .replace(/\b(id|of|method)="[^"]*"|<\/?\w+|\w+(\.[a-z]\w*)+|\w+=/g, ' ')
    .replace(/^\s+words$/gm, '')
    .replace(EVERYDAY, '');
}

describe('a term', () => {
  const steps = LESSON_FILES.flatMap((lesson) =>
    lesson.steps.map(({ id, source }) => ({
      name: `${lesson.id}/${id}`,
      source,
      prose: proseOf(source),
    })),
  );
  const taught = steps.flatMap(({ source }, at) =>
    [...source.matchAll(/<Define of="(\w+)">(.*?)<\/Define>/g)].map(([, key, words]) => ({
      key,
      words,
      at,
    })),
  );
  const taughtBy = (at: number) => taught.filter((term) => term.at <= at);

  it('is taught once, and has an entry in the glossary', () => {
    const keys = taught.map(({ key }) => key);
    expect(keys.filter((key, i) => !(key in GLOSSARY) || keys.indexOf(key) < i)).toEqual([]);
  });

  it('is not used in any step before the one that teaches it', () => {
    const early = taught.flatMap(({ words, at }) => {
      const stem = words.replace(/(?<=[a-z]{2}[^s])s$/, '');
      const used = new RegExp(
        `(?<![\\w-])${stem}s?(?!\\w)`,
        /^.+[A-Z]|^(Fast|Tiny)$/.test(stem) ? '' : 'i',
      );
      const step = steps.slice(0, at).find(({ prose }) => used.test(prose));
      return step ? [`${words} in ${step.name}`] : [];
    });
    expect(early).toEqual([]);
  });

  it('is recalled only after it is taught', () => {
    const untaught = steps.flatMap(({ name, source }, at) =>
      [...source.matchAll(/<Term of="(\w+)"/g)]
        .filter(([, key]) => !taughtBy(at).some((term) => term.key === key))
        .map(([, key]) => `${key} in ${name}`),
    );
    expect(untaught).toEqual([]);
  });

  it.each(
    `LWE, lattice, RPS, tripleMAC, product scanning, operand scanning, rounding, scratch, MAC, ME,
     HS, word, size, nibble, ⋆, state, Z0, Z1, Z2, padding, stack, EEPROM, CPA, CCA`.split(/,\s+/),
  )('such as %s is taught, and is the first thing that a search finds', (name) => {
    const key = taught.find(({ words }) => words === name)?.key as keyof typeof GLOSSARY;
    expect(glossaryEntries(name)[0].headword).toBe(GLOSSARY[key][0]);
  });
});

it('no lesson calls our code the paper’s', () => {
  const claim = /paper’s(?! (<Term of="(me|hs)">\w+<\/Term> )?design)/;
  const steps = LESSON_FILES.flatMap((lesson) => lesson.steps);
  expect(steps.filter(({ source }) => claim.test(source)).map(({ id }) => id)).toEqual([]);
});
