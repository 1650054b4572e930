import type { ReactNode } from 'react';
import { toHex } from '../../core/bytes';
import { CopyButton } from '../parts/CopyButton';
import { Term } from '../parts/Hint';

interface SecretProps {
  readonly owner: string;
  readonly bytes: Uint8Array | undefined;
  /** Undefined until both sides have theirs. */
  readonly match: boolean | undefined;
  /** The exchange ended early. */
  readonly stopped: boolean;
}

export function Secret({ owner, bytes, match, stopped }: SecretProps): ReactNode {
  return (
    <div className="secret" data-match={match}>
      <h3 className="small">
        {owner}'s <Term of="ss">secret</Term>
      </h3>
      <CopyButton label="Copy" what={`${owner}'s secret`} text={bytes && (() => toHex(bytes))} />
      <code data-testid={`secret-${owner}`}>
        {bytes ? toHex(bytes) : <span className="muted">{stopped ? 'none' : 'not yet known'}</span>}
      </code>
    </div>
  );
}
