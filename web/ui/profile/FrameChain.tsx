import type { ReactNode } from 'react';
import type { Profile, StackFrame } from '../../core/analysis/profile/types';
import { printable } from '../../core/base/errors';
import { formatAddress, formatBytes, formatCount } from '../../core/base/format';
import { Bar } from '../parts/Bar';
import { shortPlace } from './figures';

interface FrameChainProps {
  readonly label: string;
  readonly profile: Profile;
  readonly frames: readonly StackFrame[];
  /** Whether to say where each frame is, and not to draw its size. */
  readonly places?: boolean;
}

/** A call stack, outermost first. */
export function FrameChain({ label, profile, frames, places }: FrameChainProps): ReactNode {
  const largest = frames.reduce((most, { bytes }) => Math.max(most, bytes), 1);
  return (
    <ol className="bare bar-list" aria-label={label} tabIndex={0}>
      {frames.map(({ fn, bytes, pc, source, repeats }, i) => {
        const { name, work } = profile.functions[fn];
        const place = printable(shortPlace(source ?? formatAddress(pc)));
        return (
          <li key={i} data-tone={work}>
            <span className="name ellipsis" title={`${printable(name)}, at ${place}`}>
              {printable(name)}
              {places && <span className="muted"> at {place}</span>}
            </span>
            {repeats > 1 && <span className="muted figure">× {formatCount(repeats)}</span>}
            <span className="figure push">{formatBytes(bytes)}</span>
            {!places && <Bar values={[bytes]} whole={largest} />}
          </li>
        );
      })}
    </ol>
  );
}
