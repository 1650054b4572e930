function escapeAttribute(text: string): string {
  return text.replaceAll('&', '&amp;').replace(/[<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** HTML that shows `url` as wide as its place allows, in the shape of a slide. */
export function iframeSnippet(url: string, title: string): string {
  const attributes = {
    src: url,
    title,
    width: '960',
    height: '540',
    style: 'max-width: 100%; height: auto; aspect-ratio: 16 / 9; border: 0',
    loading: 'lazy',
  };
  const written = Object.entries(attributes).map(
    ([name, value]) => `${name}="${escapeAttribute(value)}"`,
  );
  return `<iframe ${written.join(' ')}></iframe>`;
}
