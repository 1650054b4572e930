import { useState } from 'react';
import { messageOf } from '../../core/base/errors';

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

type Save = (fileName: string, make: () => Blob | Promise<Blob>) => void;

/** Makes a file and hands it over, or gives the reason that the last one could not be made. */
export function useSaving(onSaved?: () => void): [save: Save, error: string | undefined] {
  const [error, setError] = useState<string>();
  const save = async (...[fileName, make]: Parameters<Save>): Promise<void> => {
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
