import type { MouseEvent } from 'react';

/** `x` and `y` are in an element's own pixels, which may be scaled. The others are in the window's. */
export type Pointer = Readonly<Record<'x' | 'y' | 'clientX' | 'clientY', number>>;

/** The pointer's place in the element that hears of it. */
export function pointerIn({ currentTarget, clientX, clientY }: MouseEvent): Pointer {
  const { left, top } = currentTarget.getBoundingClientRect();
  const style = getComputedStyle(currentTarget);
  const scaleBy = (name: string): number => Number(style.getPropertyValue(name)) || 1;
  const scale = scaleBy('--slide-scale') * scaleBy('--stage-scale');
  return { x: (clientX - left) / scale, y: (clientY - top) / scale, clientX, clientY };
}

/** For `onMouseDown`: the click does not take the focus, so keys go where they went before. */
export function leaveFocus(event: MouseEvent): void {
  event.preventDefault();
}
