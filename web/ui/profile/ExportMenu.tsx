import { useId, useRef, type ReactNode } from 'react';
import { EXPORTS } from '../../core/analysis/profile/export';
import { SAVED_RUN_EXTENSION, saveRun } from '../../core/analysis/profile/saved-run';
import type { Profile } from '../../core/analysis/profile/types';
import type { PinnedSubject } from '../../core/run/subject';
import { fileStem, useSaving } from '../parts/download';
import { Problem } from '../parts/Problem';
import { exportPicture, PICTURE_FORMATS, type PictureFormat } from '../parts/svg-export';
import { pictureOf, useViews, type DeclaredView } from '../present/views';
import './export-menu.css';

interface ExportMenuProps {
  /** Undefined while there is nothing settled to export. */
  readonly profile: Profile | undefined;
  readonly source: PinnedSubject | undefined;
  readonly title: string;
}

export function ExportMenu({ profile, source, title }: ExportMenuProps): ReactNode {
  const id = useId();
  const menu = useRef<HTMLDivElement>(null);
  const [save, error] = useSaving(() => menu.current?.hidePopover());
  const stem = fileStem(title);
  const saveText = (ending: string, type: string, write: () => string): void =>
    save(`${stem}.${ending}`, () => new Blob([write()], { type }));
  const savePicture = (chart: DeclaredView, format: PictureFormat): void =>
    save(`${stem}.${chart.id}.${format}`, () => exportPicture(pictureOf(chart), format));
  const charts = useViews().filter(({ presented }) => !presented);

  return (
    <>
      <button className="button" popoverTarget={id} disabled={!profile || !source}>
        Export…
      </button>
      <div
        ref={menu}
        id={id}
        className="card export-menu"
        popover="auto"
        role="group"
        aria-label="Export"
      >
        {profile && source && (
          <div className="stack">
            <div className="row">
              <button
                className="button primary"
                onClick={() =>
                  saveText(SAVED_RUN_EXTENSION, 'application/json', () =>
                    saveRun({ profile, subject: source }),
                  )
                }
              >
                Save the run
              </button>
              <span className="muted small">It holds the program and its inputs.</span>
            </div>
            <h2>Figures</h2>
            <div className="row">
              {EXPORTS.map(({ label, extension, mediaType, write }) => (
                <button
                  key={extension}
                  className="button"
                  onClick={() => saveText(extension, mediaType, () => write(profile))}
                >
                  {label}
                </button>
              ))}
            </div>
            <h2>Charts, as they are shown</h2>
            {charts.map((chart) => (
              <div key={chart.id} className="row">
                <span className="chart-name">{chart.title}</span>
                {PICTURE_FORMATS.map((format) => (
                  <button
                    key={format}
                    className="button"
                    aria-label={`${chart.title} as ${format.toUpperCase()}`}
                    onClick={() => savePicture(chart, format)}
                  >
                    {format.toUpperCase()}
                  </button>
                ))}
              </div>
            ))}
            {error && <Problem>{error}</Problem>}
          </div>
        )}
      </div>
    </>
  );
}
