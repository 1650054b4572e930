/** The pointer's place in an element, in that element's own pixels: a slide scales them. */
export function pointerIn(
  element: Element,
  { clientX, clientY }: { readonly clientX: number; readonly clientY: number },
): { x: number; y: number } {
  const { left, top } = element.getBoundingClientRect();
  const scale = Number(getComputedStyle(element).getPropertyValue('--slide-scale')) || 1;
  return { x: (clientX - left) / scale, y: (clientY - top) / scale };
}
