import { useEffect, useSyncExternalStore, type ReactNode } from 'react';

function subscribe(listener: () => void): () => void {
  document.addEventListener('fullscreenchange', listener);
  return () => document.removeEventListener('fullscreenchange', listener);
}

function leave(): void {
  if (document.fullscreenElement) void document.exitFullscreen();
}

/** Full screen ends with the bar that holds this button. */
export function FullScreenButton(): ReactNode {
  const full = useSyncExternalStore(subscribe, () => Boolean(document.fullscreenElement));
  useEffect(() => leave, []);
  // Where the browser refuses, the slide still fills the window.
  const enter = (): void => void document.documentElement.requestFullscreen().catch(() => {});
  if (!document.fullscreenEnabled) return null;
  return (
    <button className="button" aria-pressed={full} onClick={full ? leave : enter}>
      Full screen
    </button>
  );
}
