/** Long enough for any browser to have started reading the file. */
const KEEP_URL_MS = 60_000;

/** Hands the user a file that was made in the page. */
export function download(fileName: string, contents: Blob): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(contents);
  link.download = fileName;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_URL_MS);
}

/** Someone's text as a part of a file's name. */
export function fileStem(text: string): string {
  return text.replace(/[^\p{L}\p{N}_]+/gu, '-').replace(/^-|-$/g, '') || 'untitled';
}
