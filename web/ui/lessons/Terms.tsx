import type { ReactNode } from 'react';
import { Term as AnyTerm } from '../parts/Hint';
import { GLOSSARY, type TermKey } from './glossary';

interface TermProps {
  readonly of: TermKey;
  readonly children: ReactNode;
}

/** Recalls a term that the reader has been taught. */
export function Term({ of, children }: TermProps): ReactNode {
  return <AnyTerm means={GLOSSARY[of][1]}>{children}</AnyTerm>;
}

/** Marks where a term is taught. tests/unit/lesson-terms.test.ts keeps it out of every earlier step. */
export function Define(props: TermProps): ReactNode {
  return (
    <dfn className="lesson-defined">
      <Term {...props} />
    </dfn>
  );
}
