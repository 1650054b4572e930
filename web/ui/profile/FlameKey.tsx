import type { ReactNode } from 'react';
import type { Profile } from '../../core/profile/types';
import type { Rows } from './Frames';

interface FlameKeyProps {
  readonly title: string;
  readonly profile: Profile;
  readonly rows: Rows;
  readonly height: number;
}

/** A flame graph's title and legend. They are part of the picture, so an export has them. */
export function FlameKey({ title, profile, rows, height }: FlameKeyProps): ReactNode {
  const { work, functions } = profile;
  const tones = [
    work.hashing > 0 && 'hashing',
    work.arithmetic > 0 && 'arithmetic',
    functions.some(({ interrupt }) => interrupt) && 'interrupt',
  ].filter((tone) => tone !== false);
  return (
    <g>
      <text className="title" y={14}>
        {title}
      </text>
      {(tones.length > 0 ? [...tones, 'other'] : []).map((tone, i) => (
        <g key={tone} transform={`translate(0 ${22 + 16 * i})`}>
          <rect data-tone={tone} width={11} height={11} rx={2} />
          <text className="label" x={17} y={10}>
            {tone === 'other' ? 'rest' : tone}
          </text>
        </g>
      ))}
      {rows.fullHeight > height && (
        <text data-screen-only className="label" y={height - 4}>
          {rows.depths} deep: scroll ↓
        </text>
      )}
    </g>
  );
}
