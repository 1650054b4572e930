/** The values that any link may have. They say how its screen is framed, and no screen sees them. */
import { InputError, quoted } from '../errors';
import { LinkReader, parseChoice } from './link';

export const TOUR_STOPS = [
  'exchange',
  'tamper',
  'triplemac',
  'karatsuba',
  'profile',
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

const NAMES: readonly string[] = ['present', 'tour', 'embed', 'theme'];

/** `viewIds` are those of the link's screen. */
export function readFraming(
  values: URLSearchParams,
  viewIds: readonly string[],
): { framing: Framing; problems: readonly string[] } {
  const link = new LinkReader(values);
  const choice = <T extends string>(name: string, choices: readonly T[]): T | undefined =>
    link.read<T | undefined>(name, undefined, (text) => parseChoice(text, choices));
  const embed = link.read<string | undefined>('embed', undefined, (id) => {
    if (viewIds.includes(id)) return id;
    throw new InputError(`${quoted(id)} is not a view of this screen: ${viewIds.join(', ')}.`);
  });
  const present = choice('present', ['0', '1']) === '1' ? '1' : undefined;
  const tour = choice('tour', TOUR_STOPS);
  const theme = choice('theme', FIXED_THEMES);
  // A page that embeds a view has room for nothing else.
  const framing: Framing = embed ? { embed, theme } : { present, tour, theme };
  return { framing, problems: link.problems };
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

function escapeAttribute(text: string): string {
  return text.replaceAll('&', '&amp;').replace(/[<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** HTML that shows `url` as wide as its place allows, in the shape of a slide. */
export function iframeSnippet(url: string, title: string): string {
  const attributes = {
    src: url,
    title,
    width: '960',
    height: '540',
    style: 'max-width: 100%; height: auto; aspect-ratio: 16 / 9; border: 0',
    loading: 'lazy',
  };
  const written = Object.entries(attributes).map(
    ([name, value]) => `${name}="${escapeAttribute(value)}"`,
  );
  return `<iframe ${written.join(' ')}></iframe>`;
}
