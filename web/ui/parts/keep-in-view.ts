/** Scrolls a box, and never the page, to a row that is out of view or within `margin` of its edge. */
export function keepInView(box: HTMLElement, top: number, height: number, margin = 0): void {
  const fromTop = top - box.scrollTop;
  if (fromTop < margin || fromTop + height > box.clientHeight - margin) {
    box.scrollTop = top - box.clientHeight / 3;
  }
}
