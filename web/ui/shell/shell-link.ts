/** The values that any link may have. They say how its screen is framed, and no screen sees them. */
import { InputError, quoted } from '../../core/base/errors';
import { optionalChoice, ZERO_OR_ONE } from '../links/common-fields';
import { group, optional, readValues, type Table } from '../links/fields';

export const TOUR_STOPS = [
  'exchange',
  'tamper',
  'triplemac',
  'karatsuba',
  'profile',
  'keccak',
  'fast',
  'uno',
  'tradeoffs',
  'noise',
] as const;
export type TourStop = (typeof TOUR_STOPS)[number];

export const FIXED_THEMES = ['light', 'dark'] as const;
export type FixedTheme = (typeof FIXED_THEMES)[number];

export interface Framing {
  readonly present?: '1';
  readonly tour?: TourStop;
  /** The one view to show. */
  readonly embed?: string;
  readonly theme?: FixedTheme;
}

function parseView(id: string, viewIds: readonly string[]): string {
  if (viewIds.includes(id)) return id;
  throw new InputError(`${quoted(id)} is not a view of this screen: ${viewIds.join(', ')}.`);
}

const FIELDS: Table<Framing, readonly string[]> = {
  present: optional({
    name: 'present',
    parse: (text) => (ZERO_OR_ONE.parse(text) ? '1' : undefined),
  }),
  tour: optionalChoice('tour', TOUR_STOPS),
  embed: optional({ name: 'embed', parse: parseView }),
  theme: optionalChoice('theme', FIXED_THEMES),
};
const NAMES = Object.keys(FIELDS);

/** `viewIds` are those of the link's screen. */
export function readFraming(
  values: URLSearchParams,
  viewIds: readonly string[],
): { framing: Framing; problems: readonly string[] } {
  const { state, problems } = readValues(group(FIELDS), values, viewIds);
  const { present, tour, embed, theme } = state;
  // A page that embeds a view has room for nothing else.
  const framing: Framing = embed ? { embed, theme } : { present, tour, theme };
  return { framing, problems };
}

function split(hash: string): { path: string; own: string[]; framing: string[] } {
  const [, path, query = ''] = /^([^?]*)(?:\?(.*))?$/s.exec(hash) ?? ['', ''];
  const pairs = query.split('&').filter(Boolean);
  const frames = (pair: string): boolean => NAMES.includes(pair.split('=')[0]);
  return { path, own: pairs.filter((pair) => !frames(pair)), framing: pairs.filter(frames) };
}

function join(path: string, pairs: readonly string[]): string {
  return pairs.length > 0 ? `${path || '#/'}?${pairs.join('&')}` : path;
}

/** The link with `framing` in place of any it had. The screen's own values stay as written. */
export function framed(hash: string, framing: Framing): string {
  const { path, own } = split(hash);
  const pairs = Object.entries(framing).flatMap(([name, value]: [string, string | undefined]) =>
    value === undefined ? [] : [`${name}=${encodeURIComponent(value)}`],
  );
  return join(path, [...own, ...pairs]);
}

/** The link, framed as `current` is. */
export function framedLike(hash: string, current: string): string {
  const { path, own } = split(hash);
  return join(path, [...own, ...split(current).framing]);
}
