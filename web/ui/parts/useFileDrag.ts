import { useEffect, useEffectEvent } from 'react';

/** Hears of files that are dragged over the window. The browser would leave the page to show one. */
export function useFileDrag(onDrag: (event: DragEvent, files: FileList) => void): void {
  const dragged = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    onDrag(event, event.dataTransfer.files);
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      window.addEventListener(type, (event) => dragged(event), { signal: listening.signal });
    return () => listening.abort();
  }, []);
}
