/** The lessons' type check must find each mistake that is planted in a sound lesson. */
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { typeProblemsIn } from '../../web/scripts/site/lesson-types';
import { ROOT } from '../support/assets';

const SOUND = `import { recording } from '../ui/lessons/runs';
import { Figure } from './figures/Figure';

export const about = { order: 1, title: 'Planted', summary: 'A lesson to break.' };
export const mac = recording('image=me-bbear&op=mac');
/** @param {number} count */
export const twice = (count) => 2 * count;

<Step id="one" title="One" runs={{ moment: mac.at('view=limbs') }}>

It takes <N of={twice(moment.data.layout.words)} unit="words" />.

<View><Figure caption="A figure."><a href="#/">A link</a></Figure></View>

</Step>
`;

const MISTAKES = [
  ['an unknown prop', 'unit=', 'units=', /:11 or below: .*'units'/],
  ['a prop of the wrong type', 'unit="words"', 'unit={3}', /:11 or below: .*'number'/],
  ['a missing prop', ' title="One"', '', /'title' is missing/],
  ['an unknown prop of an imported component', 'caption=', 'captoin=', /:11 or below: .*'captoin'/],
  ['an unknown attribute', 'href=', 'herf=', /:11 or below: .*'herf'/],
  ['an unknown element', '<N of', '<M of', /'M' does not exist/],
  ['a missing module', 'figures/Figure', 'figures/Figur', /:2: Cannot find module/],
  ['a missing export', '{ recording }', '{ recorded as recording }', /:1: .*'recorded'/],
  ['a misspelt field', 'layout.words', 'layout.wrods', /:11: .*'wrods'/],
  ["another view's field", 'view=limbs', 'view=ntt', /:11: .*'layout'/],
  ['a run that the step does not ask for', 'moment: mac', 'other: mac', /:11: .*'moment'/],
  ['a helper without types', '@param {number} count', '', /:7: .*'count'/],
  ['a missing summary', 'summary:', 'sumary:', /'summary' is missing/],
] as const;

let problems: string[];
const problemsOf = (name: string | number): string[] =>
  problems.filter((problem) => problem.startsWith(`web/lessons/${name}.mdx`));

beforeAll(async () => {
  const pathOf = (name: string | number): string => join(ROOT, 'web/lessons', `${name}.mdx`);
  const texts = new Map(
    MISTAKES.map(([, right, wrong], i) => [pathOf(i), SOUND.replace(right, wrong)]),
  );
  problems = await typeProblemsIn(texts.set(pathOf('sound'), SOUND));
}, 300_000);

it('passes the sound lesson', () => expect(problemsOf('sound')).toEqual([]));

it.each(MISTAKES.map(([what, , , message], i) => ({ what, message, i })))(
  'finds $what',
  ({ message, i }) => expect(problemsOf(i).join('\n')).toMatch(message),
);
