import type { ReactNode } from 'react';
import { useSaving } from '../parts/download';
import { Problem } from '../parts/Problem';

export const exporting = (): Promise<typeof import('./exporting')> => import('./exporting');

interface CodeDownloadProps {
  /** The id of the image to give as a Makefile project. Without one, it gives the library. */
  readonly image?: string;
  readonly children: ReactNode;
}

/** The ZIP file is made in the page, so this works offline. */
export function CodeDownload({ image, children }: CodeDownloadProps): ReactNode {
  const [save, error] = useSaving();
  const make = async (): Promise<Blob> => (await exporting()).zipped(image);
  return (
    <>
      <button className="button" onClick={() => save(`${image ?? 'MicroKem'}.zip`, make)}>
        {children}
      </button>
      {error && <Problem>{error}</Problem>}
    </>
  );
}
