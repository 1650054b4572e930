import { useEffect, useId, useRef, useState, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { CopyButton } from '../parts/CopyButton';
import { fileStem, useSaving } from '../parts/download';
import { TextBox } from '../parts/Field';
import { Problem } from '../parts/Problem';
import { Select } from '../parts/Select';
import { exportPicture, PICTURE_FORMATS, type PictureFormat } from '../parts/svg-export';
import { Switch } from '../parts/Switch';
import { urlOf, useHash } from '../shell/location';
import type { Screen } from '../shell/place';
import { FIXED_THEMES, framed, type FixedTheme } from '../shell/shell-link';
import { iframeSnippet } from './iframe-snippet';
import { pictureOf, useViews } from './views';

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
      <TextBox
        id={id}
        rows={props.rows}
        text={props.text}
        onFocus={({ target }) => target.select()}
      />
    </div>
  );
}

interface ViewDialogProps {
  readonly screen: Screen;
  readonly viewId: string;
  /** Undefined closes the dialog. */
  readonly onChange: (viewId: string | undefined) => void;
}

export function ViewDialog({ screen, viewId, onChange }: ViewDialogProps): ReactNode {
  const { route, embeds } = screen;
  const views = useViews().filter(({ id, element }) => id in embeds && element.checkVisibility());
  const view = views.find(({ id }) => id === viewId);
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  const [theme, setTheme] = useState<FixedTheme>();
  const [save, error] = useSaving();
  const url = urlOf(framed(useHash() || `#/${route}`, { embed: viewId, theme }));
  if (!view) return null;

  const savePicture = (format: PictureFormat): void =>
    save(`${fileStem(`threebears ${route} ${view.id}`)}.${format}`, () =>
      exportPicture(pictureOf(view), format),
    );

  return createPortal(
    <dialog
      ref={dialog}
      className="card view-dialog"
      aria-label="Embed or save"
      onClose={() => onChange(undefined)}
    >
      <div className="stack">
        <div className="row">
          <h2>Embed or save</h2>
          <Select
            label="View"
            options={views.map(({ id }) => id)}
            labelOf={(id) => views.find((other) => other.id === id)?.title ?? id}
            value={view.id}
            onChange={onChange}
          />
          <button className="button push" onClick={() => dialog.current?.close()}>
            Close
          </button>
        </div>
        <div className="row">
          <h3>A picture, as it is shown</h3>
          {PICTURE_FORMATS.map((format) => (
            <button key={format} className="button" onClick={() => savePicture(format)}>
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
          text={iframeSnippet(url, `${view.title}, in ThreeBears Explorer`)}
          rows={4}
        />
        {isLocal(window.location) && (
          <p className="muted small">
            This address works on this computer only. For other people, embed from a published copy.
          </p>
        )}
      </div>
    </dialog>,
    document.body,
  );
}
