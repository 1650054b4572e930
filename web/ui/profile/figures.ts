export function formatPercent(part: number, whole: number): string {
  return `${((100 * part) / (whole || 1)).toFixed(1)}%`;
}

/** The end of a path, where its file and line are. A compiler's paths can be long. */
export function shortPlace(place: string): string {
  return place.split(/[\\/]/).slice(-2).join('/');
}
