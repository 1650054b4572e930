import { useEffect, useState, type ReactNode } from 'react';
import { handOver } from '../parts/download';

interface Notice {
  readonly text: string;
  readonly failed?: boolean;
}

/** A file that comes sooner needs no word. */
const PATIENCE_MS = 500;

/** The link of a plain click, if it downloads one of the site's own files. */
function downloadClicked(event: MouseEvent): HTMLAnchorElement | undefined {
  const link = event.target instanceof Element ? event.target.closest('a') : null;
  const ours =
    link?.hasAttribute('download') && link.href.startsWith(new URL('.', document.baseURI).href);
  return link && ours && !event.defaultPrevented ? link : undefined;
}

async function fetchFile(
  { href, download, pathname }: HTMLAnchorElement,
  tell: (notice?: Notice) => void,
): Promise<void> {
  const name = download || pathname.slice(pathname.lastIndexOf('/') + 1);
  const fail = (why: string): void =>
    tell({ text: `${name} was not downloaded. ${why}`, failed: true });
  const timer = setTimeout(() => tell({ text: `Downloading ${name}…` }), PATIENCE_MS);
  tell();
  try {
    const response = await fetch(href);
    if (!response.ok) return fail(`The server answered HTTP ${response.status}.`);
    // With a type of text, a browser may add its own ending to the name.
    handOver(name, new Blob([await response.blob()], { type: 'application/octet-stream' }));
    tell();
  } catch {
    fail('It needs the network, and the server did not answer.');
  } finally {
    clearTimeout(timer);
  }
}

/**
 * A browser follows a download link past the service worker, so offline it fails, and tells the
 * page nothing. This fetches the file of every such link instead, and says what went wrong.
 */
export function SiteDownloads(): ReactNode {
  const [notice, setNotice] = useState<Notice>();
  useEffect(() => {
    const take = (event: MouseEvent): void => {
      const link = downloadClicked(event);
      if (!link) return;
      event.preventDefault();
      void fetchFile(link, setNotice);
    };
    document.addEventListener('click', take);
    return () => document.removeEventListener('click', take);
  }, []);
  return (
    notice && (
      <aside className="download-notice row small" aria-label="Download">
        <p role={notice.failed ? 'alert' : 'status'}>{notice.text}</p>
        <button className="button" onClick={() => setNotice(undefined)}>
          Close
        </button>
      </aside>
    )
  );
}
