import { formatCount } from '../../core/format';

export function formatBytes(bytes: number): string {
  return `${formatCount(bytes)} B`;
}

export function formatPercent(part: number, whole: number): string {
  return `${((100 * part) / (whole || 1)).toFixed(1)}%`;
}

/** With its sign, in the given format. */
export function formatChange(
  change: number,
  format: (size: number) => string = formatCount,
): string {
  return `${change < 0 ? '−' : change > 0 ? '+' : ''}${format(Math.abs(change))}`;
}

/** The end of a path, where its file and line are. A compiler's paths can be long. */
export function shortPlace(place: string): string {
  return place.split(/[\\/]/).slice(-2).join('/');
}
