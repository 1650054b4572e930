import { useEffect, useEffectEvent } from 'react';

export type Direction = 1 | -1;

/** A clicker sends Page Up and Page Down. */
export const DIRECTIONS: Readonly<Partial<Record<string, Direction>>> = {
  ArrowRight: 1,
  PageDown: 1,
  ArrowLeft: -1,
  PageUp: -1,
};

export function isTyping({ target }: KeyboardEvent): boolean {
  const fields = 'select, textarea, dialog, input:not([type=radio], [type=checkbox], [type=range])';
  return target instanceof Element && target.closest(fields) !== null;
}

/** Hears the user's keys before any screen does. Shortcuts of the browser are left alone. */
export function useKeyDown(onKey: (event: KeyboardEvent) => void): void {
  const handle = useEffectEvent(onKey);
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      if (event.isTrusted && !event.ctrlKey && !event.metaKey && !event.altKey) handle(event);
    };
    window.addEventListener('keydown', listener, { capture: true });
    return () => window.removeEventListener('keydown', listener, { capture: true });
  }, []);
}

/** Keeps a key from the screen and from the browser. */
export function consume(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

/** Moves a screen that has arrow keys of its own. */
export function pressArrow(direction: Direction, repeat = false): void {
  const key = direction > 0 ? 'ArrowRight' : 'ArrowLeft';
  window.dispatchEvent(new KeyboardEvent('keydown', { key, repeat, cancelable: true }));
}
