/**
 * A double click presses a button twice only if it is still the same button. So its second half never
 * hits the Cancel that took the place of Run, or the Remove of the row that moved up.
 */
export function guardDoubleClicks(): void {
  let pressed: string | undefined;
  const guard = (event: MouseEvent): void => {
    const button = event.target instanceof Element ? event.target.closest('button') : null;
    const name = button ? (button.ariaLabel ?? button.textContent) : undefined;
    if (event.detail === 2 && pressed !== undefined && name !== undefined && name !== pressed) {
      event.preventDefault();
      event.stopPropagation();
    }
    pressed = name;
  };
  window.addEventListener('click', guard, { capture: true });
}
