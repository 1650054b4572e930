/** Calls back before the next frame whenever what `element` holds, or its size, has changed. */
export function watchLayout(element: Element, onChange: () => void): () => void {
  let frame: number | undefined;
  const schedule = (): void => {
    frame ??= requestAnimationFrame(() => {
      frame = undefined;
      onChange();
    });
  };
  const mutations = new MutationObserver(schedule);
  mutations.observe(element, { childList: true, subtree: true, characterData: true });
  const sizes = new ResizeObserver(schedule);
  sizes.observe(element);
  window.addEventListener('resize', schedule);
  return () => {
    if (frame !== undefined) cancelAnimationFrame(frame);
    mutations.disconnect();
    sizes.disconnect();
    window.removeEventListener('resize', schedule);
  };
}
