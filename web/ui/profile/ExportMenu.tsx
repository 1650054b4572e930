import { useId, useRef, useState, type ReactNode } from 'react';
import { messageOf } from '../../core/errors';
import { EXPORTS } from '../../core/profile/export';
import { SAVED_RUN_EXTENSION, saveRun } from '../../core/profile/saved-run';
import type { Profile } from '../../core/profile/types';
import type { PinnedSubject } from '../../core/run/subject';
import { download, fileStem } from '../parts/download';
import './export-menu.css';
import { Problem } from '../parts/Problem';
import { exportPicture, PICTURE_FORMATS } from '../parts/svg-export';
import { pictureOf, useViews } from '../present/views';

interface ExportMenuProps {
  /** Undefined while there is nothing settled to export. */
  readonly profile: Profile | undefined;
  readonly source: PinnedSubject | undefined;
  readonly title: string;
}

export function ExportMenu({ profile, source, title }: ExportMenuProps): ReactNode {
  const id = useId();
  const menu = useRef<HTMLDivElement>(null);
  const [error, setError] = useState<string>();

  const save = async (ending: string, make: () => Blob | Promise<Blob>): Promise<void> => {
    try {
      download(`${fileStem(title)}.${ending}`, await make());
      setError(undefined);
      menu.current?.hidePopover();
    } catch (cause) {
      setError(`That file could not be made: ${messageOf(cause)}`);
    }
  };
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
                  void save(
                    SAVED_RUN_EXTENSION,
                    () =>
                      new Blob([saveRun({ profile, subject: source })], {
                        type: 'application/json',
                      }),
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
                  onClick={() =>
                    void save(extension, () => new Blob([write(profile)], { type: mediaType }))
                  }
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
                    onClick={() =>
                      void save(`${chart.id}.${format}`, () =>
                        exportPicture(pictureOf(chart), format),
                      )
                    }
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
