/** Small pieces that the Protocol view's panels share. */
import type { ReactNode } from 'react';
import { toHex } from '../../../core/base/bytes';
import { formatCount } from '../../../core/base/format';
import type { Work } from '../../../core/run/phases';
import type { CapsuleVerdict, Count, Notation } from '../../../core/schemes/protocol/data';
import { Bar } from '../../parts/Bar';
import type { Tampering } from './FlipBar';

export interface SceneProps<Shown> {
  readonly scene: Shown;
  readonly verdict: CapsuleVerdict | undefined;
  readonly notation: Notation;
  /** Undefined where no bit can be flipped. */
  readonly tampering: Tampering | undefined;
  /** The button that finishes the step. */
  readonly action: ReactNode;
  readonly onSeek: (cycle: number) => void;
}

interface MeterProps {
  readonly count: Count;
  readonly unit: string;
  readonly tone?: Work;
}

export function Meter({ count: { done, total }, unit, tone = 'other' }: MeterProps): ReactNode {
  return (
    <p className="meter figure" data-tone={tone}>
      <Bar values={[done]} whole={total} />
      {formatCount(done)} of {formatCount(total)} {unit}
    </p>
  );
}

/** As many as a hash gives. A key or capsule is cut short. */
const BYTES_SHOWN = 64;

export function Hex({ bytes }: { readonly bytes: Uint8Array }): ReactNode {
  const text = bytes.length > BYTES_SHOWN ? `${toHex(bytes.subarray(0, 15))}…` : toHex(bytes);
  return <p className="mono hex">{text}</p>;
}

interface PanelProps {
  readonly title: ReactNode;
  /** Goes at the end of the title's line. */
  readonly action?: ReactNode;
  readonly className?: string;
  readonly children: ReactNode;
}

export function Panel({ title, action, className = '', children }: PanelProps): ReactNode {
  return (
    <div className={`card panel column ${className}`}>
      <div className="panel-title spread">
        <h2>{title}</h2>
        {action}
      </div>
      {children}
    </div>
  );
}
