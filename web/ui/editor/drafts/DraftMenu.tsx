import { useId, useRef, useState, type ReactNode } from 'react';
import { plural } from '../../../core/base/format';
import { download } from '../../parts/download';
import { TextBox } from '../../parts/Field';
import { Problem } from '../../parts/Problem';
import { saveDocument } from '../../parts/Share';
import './drafts.css';
import type { Draft, Drafts } from './useDrafts';

interface DraftsProps<Value extends object> {
  readonly drafts: Drafts<Value>;
}

interface Deleted {
  readonly id: string;
  readonly name: string;
  readonly wasOpen: boolean;
  readonly restore: () => void;
}

const MAX_NAME_LENGTH = 80;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

interface DraftRowProps<Value extends object> extends DraftsProps<Value> {
  readonly draft: Draft<Value>;
  readonly onOpen: () => void;
  readonly onDelete: () => void;
}

function DraftRow<Value extends object>(props: DraftRowProps<Value>): ReactNode {
  const { drafts, draft, onOpen, onDelete } = props;
  const [newName, setNewName] = useState<string>();
  const renameButton = useRef<HTMLButtonElement>(null);
  return (
    <li aria-current={draft.id === drafts.current?.id}>
      {newName !== undefined ? (
        <TextBox
          aria-label="Name of the draft"
          text={newName}
          onChange={setNewName}
          maxLength={MAX_NAME_LENGTH}
          autoFocus
          onFocus={({ target }) => target.select()}
          onKeyDown={(event) => {
            if (event.key === 'Escape') event.currentTarget.value = draft.name;
            else if (event.key !== 'Enter') return;
            event.preventDefault();
            renameButton.current?.focus();
          }}
          onBlur={({ target }) => {
            const name = target.value.trim();
            if (name && name !== draft.name) drafts.rename(draft.id, name);
            setNewName(undefined);
          }}
        />
      ) : (
        <button className="draft-name" onClick={onOpen}>
          <strong>{draft.name}</strong>{' '}
          <small className="muted">{WHEN.format(draft.savedAt)}</small>
        </button>
      )}
      <button
        ref={renameButton}
        className="button"
        aria-label={`Rename ${draft.name}`}
        onClick={() => setNewName(draft.name)}
      >
        Rename
      </button>
      <button className="button" aria-label={`Delete ${draft.name}`} onClick={onDelete}>
        Delete
      </button>
    </li>
  );
}

/** Lists, switches, renames and deletes drafts. */
export function DraftMenu<Value extends object>({ drafts }: DraftsProps<Value>): ReactNode {
  const { all, current, unreadable } = drafts;
  const id = useId();
  const menu = useRef<HTMLDivElement>(null);
  const [deleted, setDeleted] = useState<readonly Deleted[]>([]);
  const thenClose = (action: () => void) => (): void => {
    action();
    menu.current?.hidePopover();
  };
  const remove = ({ id, name }: Draft<Value>): void => {
    const wasOpen = id === current?.id;
    setDeleted([...deleted, { id, name, wasOpen, restore: drafts.remove(id) }]);
  };
  return (
    <>
      <button className="button draft-button ellipsis" popoverTarget={id}>
        {current ? `Draft: ${current.name}` : `Drafts (${all.length})`}
      </button>
      <div
        ref={menu}
        id={id}
        className="card draft-menu"
        popover="auto"
        role="group"
        aria-label="Your drafts"
      >
        <div className="stack">
          <p className="muted small">
            Every change is saved in this browser as you make it.
            {!current && ' Your next change starts a new draft, and leaves the others as they are.'}
          </p>
          {all.length > 0 && (
            <ul className="bare">
              {all.map((draft) => (
                <DraftRow
                  key={draft.id}
                  drafts={drafts}
                  draft={draft}
                  onOpen={thenClose(() => drafts.open(draft.id))}
                  onDelete={() => remove(draft)}
                />
              ))}
            </ul>
          )}
          {deleted.map((gone) => (
            <p key={gone.id} className="draft-aside" role="status">
              <span>Deleted “{gone.name}”.</span>
              <button
                className="button"
                autoFocus
                onClick={() => {
                  gone.restore();
                  if (gone.wasOpen) drafts.open(gone.id);
                  setDeleted(deleted.filter((other) => other !== gone));
                }}
              >
                Undo
              </button>
            </p>
          ))}
          {unreadable.map(({ key, why, text }) => (
            <p key={key} className="draft-aside small">
              <span>{why} It is kept as it is.</span>
              <button
                className="button"
                onClick={() => download(`draft-${key}.json`, new Blob([text]))}
              >
                Save it as a file
              </button>
            </p>
          ))}
          <div className="row">
            <button className="button" onClick={thenClose(() => drafts.open(undefined))}>
              Start afresh
            </button>
            {current && (
              <button
                className="button"
                onClick={thenClose(() => drafts.create(current.value, `${current.name} (copy)`))}
              >
                Work on a copy
              </button>
            )}
          </div>
        </div>
      </div>
    </>
  );
}

/** What the user must know about the open draft, if anything. */
export function DraftNotices<Value extends object>({ drafts }: DraftsProps<Value>): ReactNode {
  const { all, current, format, missing, trouble, unreadable } = drafts;
  const rival = current && all.find(({ rivalOf }) => rivalOf === current.id);
  return (
    <>
      {trouble && (
        <Problem onRetry={drafts.retry}>
          {trouble === 'full'
            ? 'This browser has no room left for drafts. Deleting old ones may make some.'
            : 'This browser does not let the page store drafts.'}{' '}
          Your changes will be lost when this tab closes, unless you save them as a file.{' '}
          {current && (
            <button
              className="button primary"
              onClick={() => saveDocument(format, current.value, current.name)}
            >
              Save my work as a file
            </button>
          )}
        </Problem>
      )}
      {missing && (
        <Problem>
          {unreadable.length > 0
            ? `This address names a draft that this release cannot find. The list of drafts has ${plural(unreadable.length, 'record')} that it cannot read.`
            : 'This address names a draft that is not in this browser.'}{' '}
          To pass work on to someone else, use “Share link” or “Save file” where it was written.
        </Problem>
      )}
      {rival && (
        <p className="warnings draft-aside" role="status">
          <span>
            Two tabs changed this draft at once. Both texts are kept, and the other is “{rival.name}
            ”.
          </span>
          <button className="button" onClick={() => drafts.open(rival.id)}>
            Open the other
          </button>
        </p>
      )}
    </>
  );
}
