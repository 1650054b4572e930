/** Lays a screen out as if in a window of another size, and scales that to fill the real one. */
import type { Size } from './views';

const SHRINK_STEP = 0.97;
/** Past this share of the scale that was wanted, scrolling is the lesser evil. */
const LEAST_SHARE = 0.62;

/** Each size query, and its text as written. */
const queries = new Map<MediaList, string>();
const searched = new WeakSet<CSSStyleSheet>();

function collectQueries(rules: CSSRuleList): void {
  for (const rule of rules) {
    if (rule instanceof CSSMediaRule && rule.media.mediaText.includes('px'))
      queries.set(rule.media, rule.media.mediaText);
    if ('cssRules' in rule) collectQueries(rule.cssRules as CSSRuleList);
  }
}

/** Media queries measure the window, so their limits move with the scale. */
function scaleQueries(scale: number): void {
  for (const sheet of document.styleSheets) {
    // A browser extension's sheet may not be read.
    const foreign = sheet.href !== null && !sheet.href.startsWith(window.location.origin);
    if (!foreign && !searched.has(sheet)) collectQueries(sheet.cssRules);
    searched.add(sheet);
  }
  for (const [media, written] of queries) {
    const scaled = written.replace(/[\d.]+(?=px)/g, (limit) => String(Math.round(+limit * scale)));
    if (media.mediaText !== scaled) media.mediaText = scaled;
  }
}

export function setScale(slide: HTMLElement, scale: number): void {
  slide.style.setProperty('--slide-scale', String(scale));
  scaleQueries(scale);
}

export function scaleFor(frame: Size, room: Size): number {
  return Math.min(frame.width / room.width, frame.height / room.height);
}

/** Shrinks from `scale` until nothing is below the fold, and gives the scale that it came to. */
export function shrinkToFit(slide: HTMLElement, scale: number, wanted: number): number {
  setScale(slide, scale);
  const overflows = slide.scrollHeight > slide.clientHeight + 1;
  const smaller = scale * SHRINK_STEP;
  return overflows && smaller >= wanted * LEAST_SHARE ? shrinkToFit(slide, smaller, wanted) : scale;
}
