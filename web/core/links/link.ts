/** The part of a URL after `#`: `/screen?v=1&name=value`. docs/links.md describes the format. */
import { InputError } from '../errors';

const LINK_VERSION = 1;

/** Leaves out the values that are undefined. */
export function formatLink(
  screen: string,
  values: Readonly<Record<string, string | undefined>>,
): string {
  const query = new URLSearchParams({ v: String(LINK_VERSION) });
  for (const [name, value] of Object.entries(values)) {
    if (value !== undefined) query.set(name, value);
  }
  return `#/${screen}?${query.toString().replaceAll('%2C', ',')}`;
}

/** Reads a link's values one by one. A bad one is noted and replaced, and the rest still open. */
export class LinkReader {
  readonly problems: string[] = [];

  constructor(private readonly values: URLSearchParams) {}

  read<T>(name: string, fallback: T, parse: (text: string) => T): T {
    const text = this.values.get(name);
    if (text === null) return fallback;
    try {
      return parse(text);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.problems.push(`The link's "${name}" was left out. ${error.message}`);
      return fallback;
    }
  }
}
