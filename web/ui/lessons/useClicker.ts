import { useEffect, useEffectEvent } from 'react';
import { DIRECTIONS, type Direction } from '../present/keys';

function belongsToWidget({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest('select, textarea, dialog, [contenteditable], [role=slider], [type=range]'))
    return true;
  if (!key.startsWith('Arrow')) return false;
  const scrolls = target.matches('[tabindex="0"]') && target.scrollWidth > target.clientWidth + 1;
  return scrolls || target.matches('input:not([type=checkbox]), [role=tab]');
}

/** The arrow keys, and Page Up and Page Down, which are what a clicker sends. */
export function useClicker(onPress: (direction: Direction) => void): void {
  const press = useEffectEvent(onPress);
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const direction = DIRECTIONS[event.key];
      const modified = event.ctrlKey || event.metaKey || event.altKey || event.shiftKey;
      if (!direction || modified || event.defaultPrevented || belongsToWidget(event)) return;
      event.preventDefault();
      // A key that is held down would run past every question.
      if (!event.repeat) press(direction);
    };
    window.addEventListener('keydown', onKey);
    return () => window.removeEventListener('keydown', onKey);
  }, []);
}
