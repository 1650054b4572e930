import { useEffect, useState, type ReactNode } from 'react';
import { SINGLE_FILE } from '../../offline/names';
import { keepOffline, releaseOf, type OfflineState } from '../../offline/register';
import { whenWorkersRest } from '../../worker/job';

const NOTES: Readonly<Record<OfflineState['kind'], string>> = {
  unavailable: '',
  saving: 'Saving a copy for offline use…',
  saved: 'Saved in this browser: it works offline.',
  outdated: 'A newer version is ready.',
};

export function Footer(): ReactNode {
  const [offline, setOffline] = useState<OfflineState>({ kind: 'unavailable' });
  useEffect(() => {
    // Saving the whole site would slow a first run. Where the browser refuses, the page still works online.
    whenWorkersRest()
      .then(() => keepOffline(setOffline))
      .catch(() => setOffline({ kind: 'unavailable' }));
  }, []);

  return (
    <footer className="site-footer row small muted">
      <span className="offline-note row" data-kind={offline.kind} aria-live="polite">
        {NOTES[offline.kind]}
        {offline.kind === 'outdated' && (
          <button className="button" onClick={offline.update}>
            Update now
          </button>
        )}
      </span>
      <span className="row push">
        {releaseOf(document) && (
          <a href={SINGLE_FILE} download>
            Download the whole app as one HTML file
          </a>
        )}
        {import.meta.env.PROD && (
          <a href="licenses.md" download>
            Licences
          </a>
        )}
      </span>
    </footer>
  );
}
