import type { ReactNode } from 'react';
import './parts.css';

interface ProblemProps {
  readonly children: ReactNode;
  readonly onRetry?: () => void;
}

export function Problem({ children, onRetry }: ProblemProps): ReactNode {
  return (
    <div className="card problem" data-right={false} role="alert">
      <span aria-hidden="true">⚠</span>
      <p>{children}</p>
      {onRetry && (
        <button className="button push" onClick={onRetry}>
          Try again
        </button>
      )}
    </div>
  );
}

export function ProblemList({ of }: { readonly of: readonly string[] }): ReactNode {
  return of.map((problem) => <Problem key={problem}>{problem}</Problem>);
}
