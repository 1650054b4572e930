import { useEffect, useEffectEvent, type RefObject } from 'react';

/** React's own wheel listener is passive, so it could not keep the page from scrolling. */
export function useWheel(
  ref: RefObject<HTMLElement | null>,
  onWheel: (event: WheelEvent) => void,
): void {
  const turned = useEffectEvent(onWheel);
  useEffect(() => {
    const element = ref.current;
    const listener = (event: WheelEvent): void => turned(event);
    element?.addEventListener('wheel', listener, { passive: false });
    return () => element?.removeEventListener('wheel', listener);
  }, [ref]);
}
