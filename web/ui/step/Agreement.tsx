import type { ReactNode } from 'react';
import { Term } from '../parts/Hint';

interface AgreementProps {
  /** Undefined while there is nothing to compare yet. */
  readonly agrees: boolean | undefined;
  /** What this view compares with the model. */
  readonly compared?: string;
  /** Set if no chip runs, so that the figures are the model's own. */
  readonly toy?: boolean;
  /** Where they differ, if that is known. */
  readonly children?: ReactNode;
}

/** Whether what was read from the chip is what the model works out. */
export function Agreement({ agrees, compared, toy, children }: AgreementProps): ReactNode {
  if (agrees === undefined) return null;
  return (
    <p className={!agrees ? 'bad' : toy ? 'muted' : 'good'} data-testid="agreement">
      {toy ? (
        <>
          {!agrees && '✗ Gone wrong. '}
          <Term of="toyModel">Toy model</Term>, not the chip
        </>
      ) : (
        <>
          {agrees ? '✓ Chip = ' : '✗ Chip ≠ '}
          <Term of="model" here={compared}>
            model
          </Term>
        </>
      )}
      {!agrees && children && <>. {children}</>}
    </p>
  );
}

interface TickProps {
  readonly holds: boolean | undefined;
  readonly children?: ReactNode;
}

export function Tick({ holds, children }: TickProps): ReactNode {
  if (holds === undefined) return null;
  return (
    <strong className={holds ? 'good' : 'bad'}>
      <span role="img" aria-label={holds ? 'right' : 'wrong'}>
        {holds ? '✓' : '✗'}
      </span>{' '}
      {children}
    </strong>
  );
}
