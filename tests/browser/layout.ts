/** Measures where the words of a page are drawn, and lists those that a reader cannot see whole. */
import type { Page } from '@playwright/test';

/** Runs in the page, so it may use nothing from outside itself. */
function faultsInPage(whole: boolean): string[] {
  const SLACK = 2;
  const faults = new Set<string>();
  const words: { text: string; node: Node; layer: Element | null; box: DOMRect }[] = [];
  const nameOf = (box: Element) => `<${box.localName} ${box.getAttribute('class') ?? ''}>`;

  /** What sticks, as a table's head or a phone's transport does, lies over the rest on purpose. */
  const layerOf = (box: Element | null): Element | null =>
    !box || getComputedStyle(box).position === 'sticky' ? box : layerOf(box.parentElement);

  /** The part of a line that is on show. A list that scrolls by itself may hide some, and no other box. */
  function shownPart(line: DOMRect, parent: Element, text: string): DOMRect | undefined {
    let { left, top, right, bottom } = line;
    for (let box: Element | null = parent; box && box !== document.body; box = box.parentElement) {
      const { overflowX, overflowY, textOverflow } = getComputedStyle(box);
      const edge = box.getBoundingClientRect();
      const [across, down] = [
        left < edge.left - SLACK || right > edge.right + SLACK,
        top < edge.top - SLACK || bottom > edge.bottom + SLACK,
      ];
      if (overflowX === 'visible') {
        if (box.matches('.card') && (across || down)) faults.add(`"${text}" leaves ${nameOf(box)}`);
        continue;
      }
      const frame = box.matches('.step-stage, .step-drawer, main');
      const mayHide = (overflow: string, frameMay: boolean) =>
        frame ? frameMay : overflow !== 'hidden' || textOverflow === 'ellipsis';
      if ((across && !mayHide(overflowX, false)) || (down && !mayHide(overflowY, !whole)))
        faults.add(`"${text}" is cut off by ${nameOf(box)}`);
      [left, top] = [Math.max(left, edge.left), Math.max(top, edge.top)];
      [right, bottom] = [Math.min(right, edge.right), Math.min(bottom, edge.bottom)];
      if (right <= left || bottom <= top) return undefined;
    }
    if (left < -SLACK || right > innerWidth + SLACK || (whole && bottom > innerHeight + SLACK))
      faults.add(`"${text}" is outside the window`);
    return new DOMRect(left, top, right - left, bottom - top);
  }

  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const text = node.textContent!.trim().slice(0, 30);
    const parent = node.parentElement!;
    if (!text || parent.closest('.visually-hidden, .skip-link, .track, .js-plotly-plot')) continue;
    if (!parent.checkVisibility({ opacityProperty: true, visibilityProperty: true })) continue;
    range.selectNodeContents(node);
    const layer = layerOf(parent);
    for (const { x, y, width, height } of range.getClientRects()) {
      // A line's box is taller than its letters.
      const letters = new DOMRect(x, y + height / 4, width, height / 2);
      const box = width > 0 ? shownPart(letters, parent, text) : undefined;
      if (box) words.push({ text, node, layer, box });
    }
  }

  words.sort((a, b) => a.box.top - b.box.top);
  words.forEach((a, i) => {
    for (let j = i + 1; j < words.length && words[j].box.top < a.box.bottom - 1; j++) {
      const b = words[j];
      const shared = Math.min(a.box.right, b.box.right) - Math.max(a.box.left, b.box.left);
      if (shared > SLACK && a.node !== b.node && a.layer === b.layer)
        faults.add(`"${a.text}" overlaps "${b.text}"`);
    }
  });
  if (document.documentElement.scrollWidth > innerWidth) faults.add('The page scrolls sideways');
  return [...faults];
}

/** With `whole`, everything must be in the window at once. Otherwise the page may scroll down. */
export async function layoutFaults(page: Page, whole: boolean): Promise<string[]> {
  // Two frames let a view learn its size, and be scaled to it.
  await page.evaluate(async () => {
    await document.fonts.ready;
    for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
  });
  return page.evaluate(faultsInPage, whole);
}
