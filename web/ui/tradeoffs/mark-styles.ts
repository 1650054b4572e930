import type { Mark } from './marks';

/** Drawn in this order, and labelled in the reverse. */
export const STYLES = {
  unfit: {
    colour: '--control-line',
    text: '--muted',
    opacity: 0.45,
    size: 11,
    font: 13,
  },
  reported: { colour: '--muted', text: '--muted', opacity: 1, size: 11, font: 13 },
  beaten: { colour: '--muted', text: '--ink', opacity: 1, size: 11, font: 14 },
  front: { colour: '--front', text: '--front', opacity: 1, size: 14, font: 15 },
} as const;
export const KINDS = Object.keys(STYLES) as Mark['kind'][];

/** Plotly reads some HTML in its text. */
export function plain(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}
