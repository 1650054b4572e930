import { useId, useRef, useState, type ReactNode } from 'react';
import { messageOf, printable } from '../../core/errors';
import { EXPORTS } from '../../core/profile/export';
import { SAVED_RUN_EXTENSION, saveRun } from '../../core/profile/saved-run';
import type { Profile } from '../../core/profile/types';
import type { PinnedSubject } from '../../core/run/subject';
import { download, fileStem } from '../parts/download';
import { Problem } from '../parts/Problem';
import { exportPicture, PICTURE_FORMATS, type PictureFormat } from '../parts/svg-export';

const CHARTS = { flame: 'Flame graph', stack: 'Stack depth', sram: 'SRAM map' } as const;

interface ExportMenuProps {
  /** Undefined while there is nothing settled to export. */
  readonly profile: Profile | undefined;
  readonly source: PinnedSubject | undefined;
  readonly title: string;
  /** A merged flame graph has no time axis. */
  readonly merged: boolean;
}

export function ExportMenu({ profile, source, title, merged }: ExportMenuProps): ReactNode {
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
  const picture = (chart: string, label: string, format: PictureFormat): Promise<Blob> => {
    const axis = chart === 'flame' && merged ? '' : ', [data-chart="axis"]';
    const parts = document.querySelectorAll<SVGSVGElement>(`[data-chart="${chart}"]${axis}`);
    return exportPicture([...parts], `${label}: ${printable(title)}`, format);
  };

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
            {Object.entries(CHARTS).map(([chart, label]) => (
              <div key={chart} className="row">
                <span className="chart-name">{label}</span>
                {PICTURE_FORMATS.map((format) => (
                  <button
                    key={format}
                    className="button"
                    aria-label={`${label} as ${format.toUpperCase()}`}
                    onClick={() =>
                      void save(`${chart}.${format}`, () => picture(chart, label, format))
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
