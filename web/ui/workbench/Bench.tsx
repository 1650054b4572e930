import type { ReactNode } from 'react';
import { View } from '../present/View';
import './bench.css';

interface BenchProps {
  /** The rows above both panes. */
  readonly toolbar: ReactNode;
  /** Its last child is given the height that the others leave. */
  readonly editor: ReactNode;
  readonly results: ReactNode;
  /** What a slide says of the results. */
  readonly caveats?: readonly string[];
}

/** The editor on the left, and what follows from it on the right. */
export function Bench({ toolbar, editor, results, caveats }: BenchProps): ReactNode {
  return (
    <View id="bench" title="Workbench" className="bench" caveats={caveats}>
      <div className="stack bench-toolbar">{toolbar}</div>
      <section className="card column bench-editor" aria-label="Source">
        {editor}
      </section>
      <section className="stack bench-results" aria-label="Results" tabIndex={0}>
        {results}
      </section>
    </View>
  );
}

/** The two things that the Workbench is for. */
export function BenchModes({ open }: { readonly open: 'design' | 'tasks' }): ReactNode {
  const current = (mode: string): 'page' | undefined => (mode === open ? 'page' : undefined);
  return (
    <nav className="bench-modes" aria-label="Workbench">
      <a href="#/workbench" aria-current={current('design')}>
        Design
      </a>
      <a href="#/workbench?v=1&task=mul16" aria-current={current('tasks')}>
        Tasks
      </a>
    </nav>
  );
}
