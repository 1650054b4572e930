import type { ReactNode } from 'react';
import { printable } from '../../core/base/errors';
import type { Warning } from '../../core/base/warning';
import { useViewPart } from '../present/views';
import './parts.css';

interface WarningsProps {
  readonly of?: readonly Warning[];
  /** The ids of the views that it goes with when they are embedded or saved, with spaces between. */
  readonly views?: string;
}

/** Stands beside the figures that it qualifies, and so goes with them onto a slide. */
export function Warnings({ of = [], views = '' }: WarningsProps): ReactNode {
  const key = useViewPart('key', views);
  if (of.length === 0) return null;
  return (
    <ul {...key} className="card warnings" aria-label="Warnings" data-presented>
      {of.map(({ message }) => (
        <li key={message}>
          <strong>Warning.</strong> {printable(message)}
        </li>
      ))}
    </ul>
  );
}
