import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseChoice } from '../../web/core/base/parse';
import { glossaryLink } from '../../web/lessons/pages/glossary-link';
import { lessonsLink } from '../../web/ui/lessons/lessons-link';
import { choice, flag, unused } from '../../web/ui/links/common-fields';
import {
  alwaysWritten,
  group,
  optional,
  prefixed,
  screenLink,
  type ScreenLink,
} from '../../web/ui/links/fields';
import { parseLink } from '../../web/ui/links/hash';
import { noiseLink } from '../../web/ui/noise/noise-link';
import { tradeoffsLink } from '../../web/ui/tradeoffs/tradeoffs-link';
import { IMAGES } from '../support/assets';

describe('a table of fields', () => {
  type Menu = readonly string[];
  interface Drink {
    kind: string;
    size: string;
    milk?: string;
  }
  const DRINK = group<Drink, Menu>({
    kind: alwaysWritten({ name: 'kind', defaultIn: (menu) => menu[0], parse: parseChoice }),
    size: ({ kind }) => choice('size', ['cup', 'pot'], kind === 'tea' ? 'pot' : 'cup'),
    milk: ({ kind }) => (kind === 'tea' ? optional({ name: 'milk', parse: String }) : unused()),
  });
  const order = screenLink<{ mine: Drink; yours: Drink; paid: boolean }, Menu>('order', {
    mine: DRINK,
    yours: prefixed('your-', DRINK),
    paid: flag('paid'),
  });
  const read = (query: string) => order.read(new URLSearchParams(query), ['tea', 'juice']);

  it('takes defaults from the context and from the fields above', () => {
    expect(read('milk=oat&your-kind=juice&your-milk=oat')).toEqual({
      state: {
        mine: { kind: 'tea', size: 'pot', milk: 'oat' },
        yours: { kind: 'juice', size: 'cup' },
        paid: false,
      },
      problems: [],
    });
  });

  it('writes in its own order, and leaves out defaults unless they are always written', () => {
    expect(order.write(read('paid=1&size=pot&your-size=pot&your-kind=juice').state)).toBe(
      '#/order?v=1&kind=tea&your-kind=juice&your-size=pot&paid=1',
    );
  });

  it('reports a bad value by its whole name, and opens the rest', () => {
    const { state, problems } = read('your-kind=soup&your-size=cup');
    expect(state.yours).toEqual({ kind: 'tea', size: 'cup' });
    expect(problems).toEqual([
      'The link\'s "your-kind" was left out. "soup" is not one of tea, juice.',
    ]);
  });

  it('does not take a bug in a parser for a bad link', () => {
    const buggy = screenLink<{ n?: bigint }>('buggy', {
      n: optional({ name: 'n', parse: BigInt }),
    });
    expect(() => buggy.read(new URLSearchParams('n=x'))).toThrow(SyntaxError);
  });
});

/** `hash` has every field away from its default. Parts of it are then left out or spoilt. */
function roundTrips<State, Context>(
  link: ScreenLink<State, Context>,
  context: Context,
  hash: string,
) {
  const read = (text: string) => link.read(parseLink(text).values, context);
  expect(link.write(read(hash).state)).toBe(hash);
  const pairs = [...parseLink(hash).values].map(([name, text]) =>
    fc.oneof(
      fc.constantFrom([[name, text]], []),
      fc.constant([[name, text]]),
      fc.string().map((other) => [[name, other]]),
    ),
  );
  fc.assert(
    fc.property(fc.tuple(...pairs), (chosen) => {
      const values = new URLSearchParams(chosen.flat().map((pair) => [...pair]));
      const { state } = link.read(values, context);
      expect(read(link.write(state))).toEqual({ state, problems: [] });
    }),
    { seed: 1 },
  );
}

describe('a state comes back from its link', () => {
  const lessons = [{ id: 'ring', steps: [{ id: 'add' }, { id: 'carry' }] }];

  it('in the noise lab', () =>
    roundTrips(
      noiseLink,
      undefined,
      '#/noise?v=1&view=melas&d=3&variance=0.5&fec=1&cca=1&exchanges=7&seed=a%26b&scale=linear&digit=3&flip=1,2&clock=8',
    ));

  it('in Trade-offs', () =>
    roundTrips(
      tradeoffsLink,
      IMAGES,
      '#/tradeoffs?v=1&scheme=any&mac=hs,me&vary=depth&around=hs-bbear&op=keygen&size=flash&scale=linear&reported=0&chip=atmega328p&clock=8&app-ram=100&time=50&pin=me-bbear,hs-bbear&sort=-cycles',
    ));

  it('in the lessons', () =>
    roundTrips(lessonsLink, lessons, '#/lessons?v=1&lesson=ring&step=carry&seed=a+b'));

  it('in the glossary', () =>
    roundTrips(glossaryLink, lessons, '#/lessons?v=1&lesson=glossary&term=ring&find=a+b'));
});
