/** A term of the glossary, or a search of it. */
import { InputError, quoted } from '../errors';
import { formatLink, LinkReader } from './link';

export const MAX_SEARCH_CHARACTERS = 100;

export interface GlossaryState {
  readonly term?: string;
  readonly search?: string;
}

export function readGlossaryLink(
  values: URLSearchParams,
  terms: readonly { readonly id: string }[],
): { state: GlossaryState; problems: readonly string[] } {
  const link = new LinkReader(values);
  const term = link.read<string | undefined>('term', undefined, (text) => {
    if (terms.some(({ id }) => id === text)) return text;
    throw new InputError(`The glossary has no term ${quoted(text)}.`);
  });
  const search = link.read('find', '', (text) => {
    if (text.length <= MAX_SEARCH_CHARACTERS) return text;
    throw new InputError(
      `The search is too long: the limit is ${MAX_SEARCH_CHARACTERS} characters.`,
    );
  });
  return { state: { term, search }, problems: link.problems };
}

export function glossaryLink({ term, search }: GlossaryState): string {
  return formatLink('lessons', { lesson: 'glossary', term, find: search || undefined });
}
