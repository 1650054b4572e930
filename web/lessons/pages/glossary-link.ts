/** A term of the glossary, or a search of it. */
import { InputError, quoted } from '../../core/base/errors';
import { SEED } from '../../ui/links/common-fields';
import { field, optional, screenLink } from '../../ui/links/fields';

export const MAX_SEARCH_CHARACTERS = 100;

export interface GlossaryState {
  readonly term?: string;
  readonly search: string;
  /** The class's, which the other pages go on with. */
  readonly seed: string;
}

type Terms = readonly { readonly id: string }[];

function parseTerm(text: string, terms: Terms): string {
  if (terms.some(({ id }) => id === text)) return text;
  throw new InputError(`The glossary has no term ${quoted(text)}.`);
}

function parseSearch(text: string): string {
  if (text.length <= MAX_SEARCH_CHARACTERS) return text;
  throw new InputError(`The search is too long: the limit is ${MAX_SEARCH_CHARACTERS} characters.`);
}

export const glossaryLink = screenLink<GlossaryState, Terms>(
  'lessons',
  {
    term: optional({ name: 'term', parse: parseTerm }),
    search: field({ name: 'find', default: '', parse: parseSearch }),
    seed: SEED,
  },
  { lesson: 'glossary' },
);
