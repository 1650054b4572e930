import { useEffect, useState, type ReactNode } from 'react';
import { plural } from '../../core/base/format';
import { SINGLE_FILE } from '../../offline/names';
import {
  countTabsWithFiles,
  keepOffline,
  releaseOf,
  type OfflineState,
} from '../../offline/register';
import { whenWorkersRest } from '../../worker/job';

const NOTES: Readonly<Record<OfflineState['kind'], string>> = {
  unavailable: '',
  saving: 'Saving a copy for offline use…',
  saved: 'Saved in this browser: it works offline.',
  outdated: 'A newer version is ready.',
  updating: 'Updating…',
};

/** An update reloads every tab, so it asks first if any holds a file. */
function UpdateButton({ update }: { readonly update: () => void }): ReactNode {
  const [tabs, setTabs] = useState(0);
  const updateIfHarmless = async (): Promise<void> => {
    const holding = await countTabsWithFiles();
    if (holding === 0) update();
    setTabs(holding);
  };
  if (tabs === 0) {
    return (
      <button className="button" onClick={() => void updateIfHarmless()}>
        Update now
      </button>
    );
  }
  return (
    <>
      <strong role="alert">
        Updating reloads every tab. You will have to open your files again in {plural(tabs, 'tab')}.
      </strong>
      <button className="button" autoFocus onClick={() => setTabs(0)}>
        Not now
      </button>
      <button className="button" onClick={update}>
        Update anyway
      </button>
    </>
  );
}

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
        {offline.kind === 'outdated' && <UpdateButton update={offline.update} />}
      </span>
      <span className="row push">
        {releaseOf(document) && (
          <a href={SINGLE_FILE} download>
            Download the whole app as one HTML file (needs the network)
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
