import { use, useLayoutEffect, useMemo, useRef, useState } from 'react';
import type { Format } from '../../../core/base/documents';
import { useStore } from '../../parts/store';
import { DraftList, type Draft, type TryFigures, type Try, type Unreadable } from './draft-list';
import { Records, type Snapshot } from './records';
import { browserShelf } from './shelf';

export type { Draft, TryFigures, Try };

interface DraftChoice {
  /** Keeps the answers to one task apart from those to another. */
  readonly group?: string;
  /** The open draft's id, or `latest` for the newest. With none, a change makes a new draft. */
  readonly id: string | undefined;
  /** Another draft is open now, or none. The screen writes that in its link. */
  readonly onOpen: (id: string | undefined) => void;
}

export interface Drafts<Value extends object> {
  readonly format: Format<Value>;
  readonly current: Draft<Value> | undefined;
  /** Newest first, as the open draft's tries are. */
  readonly all: readonly Draft<Value>[];
  readonly tries: readonly Try<Value>[];
  /** For every change. With no draft open, it makes one of that name. */
  readonly save: (value: Value, nameIfNew: string) => void;
  readonly create: (value: Value, name: string) => void;
  /** It replaces an earlier try of the same value. With no draft open, it does nothing. */
  readonly addTry: (value: Value, figures: TryFigures) => void;
  readonly open: (id: string | undefined) => void;
  readonly rename: (id: string, name: string) => void;
  /** Gives a function that brings it back. */
  readonly remove: (id: string) => () => void;
  /** The link names a draft that this browser does not have. */
  readonly missing: boolean;
  readonly unreadable: readonly Unreadable[];
  readonly trouble: Snapshot['trouble'];
  readonly retry: () => void;
}

let records: Records | undefined;

function pageRecords(): Records {
  if (records) return records;
  const made = new Records(browserShelf());
  window.addEventListener('beforeunload', (event) => made.atRisk && event.preventDefault());
  return (records = made);
}

/** Suspends until the drafts are loaded. `format` must be a constant. */
export function useDrafts<Value extends object>(
  format: Format<Value>,
  { group = '', id: asked, onOpen }: DraftChoice,
): Drafts<Value> {
  const records = pageRecords();
  use(records.loaded);
  const snapshot = useStore(records.snapshot);
  const list = useMemo(() => new DraftList(records, format, group), [records, format, group]);
  const { drafts, tries, unreadable } = useMemo(() => list.contents(snapshot), [list, snapshot]);

  // Which is the latest is settled once, so that work in another tab does not take this one over.
  const [settled, settle] = useState({ list, asked, latest: drafts.at(0)?.id });
  if (settled.list !== list || settled.asked !== asked)
    settle({ list, asked, latest: drafts.at(0)?.id });
  const id = asked === 'latest' ? settled.latest : asked;
  const current = drafts.find((draft) => draft.id === id);
  const owner = current?.entry.draft;
  const ownTries = useMemo(() => tries.filter(({ draft }) => draft === owner), [tries, owner]);

  // A second change can come before the screen has heard of the draft that the first one made.
  const target = useRef(id);
  useLayoutEffect(() => {
    target.current = id;
  }, [list, id]);

  const open = (next: string | undefined): void => {
    target.current = next;
    if (next !== asked) onOpen(next);
  };
  return {
    format,
    current,
    all: drafts,
    tries: ownTries,
    save: (value, name) =>
      open((target.current && list.update(target.current, { value })) || list.create(value, name)),
    create: (value, name) => open(list.create(value, name)),
    addTry: (value, figures) => id && list.addTry(id, value, figures),
    open,
    rename: (which, name) => {
      const next = list.update(which, { name });
      if (which === id) open(next);
    },
    remove: (which) => {
      const restore = list.remove(which);
      if (which === id) open(undefined);
      return restore;
    },
    missing: asked !== undefined && asked !== 'latest' && !current,
    unreadable,
    trouble: snapshot.trouble,
    retry: () => void records.flush(),
  };
}
