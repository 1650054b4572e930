/** The part of a URL after `#`: `/screen?v=1&name=value`. docs/links.md describes the format. */
import { InputError, quoted } from '../errors';
import { formatCount } from '../format';

export const LINK_VERSION = 1;
export const MAX_LINK_CHARACTERS = 32_768;

export interface Link {
  readonly screen: string;
  readonly values: URLSearchParams;
  /** Why the link as a whole could not be used. */
  readonly problem?: string;
}

export function parseLink(hash: string): Link {
  const unusable = (screen: string, problem: string): Link => ({
    screen,
    values: new URLSearchParams(),
    problem,
  });
  if (hash.length > MAX_LINK_CHARACTERS) {
    return unusable(
      '',
      `This link is too long: the limit is ${formatCount(MAX_LINK_CHARACTERS)} characters.`,
    );
  }
  const [, screen = '', query = ''] = /^#?\/?([^?]*?)\/?(?:\?(.*))?$/s.exec(hash) ?? [];
  const values = new URLSearchParams(query);
  const version = values.get('v') ?? String(LINK_VERSION);
  if (version === String(LINK_VERSION)) return { screen, values };
  return unusable(
    screen,
    Number(version) > LINK_VERSION
      ? `This link has format version ${quoted(version)}, from a newer release. This one reads version ${LINK_VERSION}.`
      : `This link is broken: ${quoted(version)} is not a format version.`,
  );
}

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

export function parseNumber(text: string, min: number, max: number, whole = true): number {
  const value = text.trim() === '' ? NaN : Number(text);
  if (value >= min && value <= max && (!whole || Number.isInteger(value))) return value;
  throw new InputError(
    `${quoted(text)} is not a ${whole ? 'whole ' : ''}number from ${formatCount(min)} to ${formatCount(max)}.`,
  );
}

export function parseChoice<T extends string>(text: string, choices: readonly T[]): T {
  const choice = choices.find((candidate) => candidate === text);
  if (choice !== undefined) return choice;
  throw new InputError(`${quoted(text)} is not one of ${choices.join(', ')}.`);
}
