import { messageOf } from '../../core/base/errors';
import { heldBack, useUnapplied } from './unapplied';
import { useWhile } from './useWhile';

/** Long enough for any browser to have started reading the file. */
const KEEP_URL_MS = 60_000;

export function handOver(fileName: string, contents: Blob): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(contents);
  link.download = fileName;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_URL_MS);
}

/** Hands the user a file that was made in the page, unless a field's text is not applied. */
export function download(fileName: string, contents: Blob): void {
  if (!heldBack()) handOver(fileName, contents);
}

/** Someone's text as a part of a file's name. */
export function fileStem(text: string): string {
  return text.replace(/[^\p{L}\p{N}_]+/gu, '-').replace(/^-|-$/g, '') || 'untitled';
}

type Save = (fileName: string, make: () => Blob | Promise<Blob>) => void;

/** Makes a file and hands it over, or gives the reason that the last one could not be made. */
export function useSaving(onSaved?: () => void): [save: Save, error: string | undefined] {
  // A refusal goes when the field is mended.
  const [error, setError] = useWhile<string | undefined>(useUnapplied().length);
  const save = async (...[fileName, make]: Parameters<Save>): Promise<void> => {
    const reason = heldBack();
    if (reason) return setError(reason);
    try {
      download(fileName, await make());
      setError(undefined);
      onSaved?.();
    } catch (cause) {
      setError(`That file could not be made: ${messageOf(cause)}`);
    }
  };
  return [(fileName, make) => void save(fileName, make), error];
}
