import { useEffect, useRef, type ReactNode } from 'react';
import { plural } from '../../core/base/format';
import { useLinkedState } from '../../ui/links/useLinkedState';
import { glossaryEntries } from '../../ui/lessons/glossary';
import { TextBox } from '../../ui/parts/Field';
import { ProblemList } from '../../ui/parts/Problem';
import { useLink } from '../../ui/shell/location';
import { glossaryLink, MAX_SEARCH_CHARACTERS } from './glossary-link';
import './glossary.css';
import './print.css';

const ENTRIES = glossaryEntries();

export function Glossary(): ReactNode {
  const { state, problems, update } = useLinkedState(glossaryLink, useLink().values, ENTRIES);
  const { term, search, seed } = state;
  const entries = glossaryEntries(search);
  const linked = useRef<HTMLAnchorElement>(null);
  useEffect(() => {
    linked.current?.scrollIntoView({ block: 'center' });
    linked.current?.focus();
  }, [term]);
  return (
    <div className="glossary stack">
      <ProblemList of={problems} />
      <div className="row no-print" role="search">
        <label className="row">
          Search
          <TextBox
            maxLength={MAX_SEARCH_CHARACTERS}
            text={search}
            onChange={(text) => update({ term: undefined, search: text }, 'replace')}
          />
        </label>
        <p className="muted" role="status">
          {entries.length > 0 ? plural(entries.length, 'term') : 'No term has all of those words'}.
        </p>
      </div>
      {entries.length > 0 && (
        <dl className="card">
          {entries.map(({ id, headword, otherNames, meaning }) => (
            <div key={id}>
              <dt>
                <a
                  href={glossaryLink.write({ term: id, search: '', seed })}
                  ref={id === term ? linked : undefined}
                  aria-current={id === term || undefined}
                >
                  {headword}
                </a>
              </dt>
              <dd>
                {meaning}
                {otherNames.length > 0 && (
                  <span className="muted"> Look it up also as: {otherNames.join(', ')}.</span>
                )}
              </dd>
            </div>
          ))}
        </dl>
      )}
    </div>
  );
}
