import { useEffect, useId, useRef, useState, type ReactNode } from 'react';
import { messageOf } from '../../core/errors';
import { FIXED_THEMES, framed, type FixedTheme } from '../shell/shell-link';
import { iframeSnippet } from './iframe-snippet';
import { CopyButton } from '../parts/CopyButton';
import { download, fileStem } from '../parts/download';
import { Problem } from '../parts/Problem';
import { exportPicture, PICTURE_FORMATS, type PictureFormat } from '../parts/svg-export';
import { Switch } from '../parts/Switch';
import { urlOf, useHash } from '../shell/location';
import { partsOf, UNSAVED, type View } from './views';

const THEME_OPTIONS = [
  { value: 'any', label: "The reader's" },
  { value: 'light', label: 'Light' },
  { value: 'dark', label: 'Dark' },
] as const;

function isLocal({ protocol, hostname }: Location): boolean {
  return protocol === 'file:' || ['localhost', '127.0.0.1', '[::1]'].includes(hostname);
}

function Copyable(props: { label: string; text: string; rows: number }): ReactNode {
  const id = useId();
  return (
    <div className="view-copyable">
      <label htmlFor={id}>{props.label}</label>
      <CopyButton label="Copy" what={props.label} text={() => props.text} />
      <textarea
        id={id}
        readOnly
        rows={props.rows}
        value={props.text}
        onFocus={({ target }) => target.select()}
      />
    </div>
  );
}

interface ViewDialogProps {
  readonly route: string;
  /** Those on the screen now. */
  readonly views: readonly View[];
  readonly view: View;
  /** Undefined closes the dialog. */
  readonly onChange: (view: View | undefined) => void;
}

export function ViewDialog({ route, views, view, onChange }: ViewDialogProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  const [theme, setTheme] = useState<FixedTheme>();
  const [error, setError] = useState<string>();
  const url = urlOf(framed(useHash() || `#/${route}`, { embed: view.id, theme }));

  const save = async (format: PictureFormat): Promise<void> => {
    try {
      const picture = await exportPicture(partsOf(view, view.notes), view.label, format, UNSAVED);
      download(`${fileStem(`threebears ${route} ${view.id}`)}.${format}`, picture);
      setError(undefined);
    } catch (cause) {
      setError(`That file could not be made: ${messageOf(cause)}`);
    }
  };

  return (
    <dialog
      ref={dialog}
      className="card view-dialog"
      aria-label="Embed or save"
      onClose={() => onChange(undefined)}
    >
      <div className="stack">
        <div className="row">
          <h2>Embed or save</h2>
          <select
            aria-label="View"
            value={view.id}
            onChange={({ target }) => onChange(views.find(({ id }) => id === target.value))}
          >
            {views.map(({ id, label }) => (
              <option key={id} value={id}>
                {label}
              </option>
            ))}
          </select>
          <button className="button push" onClick={() => dialog.current?.close()}>
            Close
          </button>
        </div>
        <div className="row">
          <h3>A picture, as it is shown</h3>
          {PICTURE_FORMATS.map((format) => (
            <button key={format} className="button" onClick={() => void save(format)}>
              Save as {format.toUpperCase()}
            </button>
          ))}
        </div>
        {error && <Problem>{error}</Problem>}
        <div className="row">
          <h3>Live, in this theme</h3>
          <Switch
            label="Theme of the embedded view"
            options={THEME_OPTIONS}
            value={theme ?? 'any'}
            onChange={(value) => setTheme(FIXED_THEMES.find((fixed) => fixed === value))}
          />
          <a className="push" href={url} target="_blank" rel="noopener">
            Preview
          </a>
        </div>
        <Copyable label="Link, for slides" text={url} rows={2} />
        <Copyable
          label="HTML, for a course page"
          text={iframeSnippet(url, `${view.label}, in ThreeBears Explorer`)}
          rows={4}
        />
        {isLocal(window.location) && (
          <p className="muted small">
            This address works on this computer only. For other people, embed from a published copy.
          </p>
        )}
      </div>
    </dialog>
  );
}
