/** The part of a URL after `#`: `/screen?v=1&name=value`. docs/using/links.md describes the format. */
import { quoted } from '../../core/base/errors';
import { formatCount } from '../../core/base/format';

const LINK_VERSION = 1;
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

/** The text of each value by its name. Those that are undefined are left out. */
export type LinkValues = Readonly<Record<string, string | undefined>>;

export function formatLink(screen: string, values: LinkValues): string {
  const query = new URLSearchParams({ v: String(LINK_VERSION) });
  for (const [name, value] of Object.entries(values)) {
    if (value !== undefined) query.set(name, value);
  }
  return `#/${screen}?${query.toString().replaceAll('%2C', ',')}`;
}
