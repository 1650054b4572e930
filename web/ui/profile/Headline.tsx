import type { ReactNode } from 'react';
import { chipNamed } from '../../core/program/chips';
import { formatBytes, formatChipTime, formatCount, formatShare } from '../../core/base/format';
import type { Profile } from '../../core/analysis/profile/types';
import { Term } from '../parts/Hint';

const MEANS = {
  cycles: "Ticks of the chip's clock, counted exactly. Nothing is sampled.",
  stack:
    'The lowest that the stack pointer went, return addresses included. Bytes that a frame reserves but never writes count too.',
  staticRam:
    "The .data and .bss sections. The caller's buffers are counted apart. An Intel HEX file does not say how large they are.",
} as const;

const workName = (kind: 'hashing' | 'arithmetic'): ReactNode => (
  <>
    <span className={`swatch work-${kind}`} />
    <Term of={kind}>{kind === 'hashing' ? 'Hashing' : 'Arithmetic'}</Term>
  </>
);

export interface HeadlineProps {
  readonly profile: Profile;
  readonly clockMHz: number;
  readonly knowsStaticData: boolean;
}

export function Headline({ profile, clockMHz, knowsStaticData }: HeadlineProps): ReactNode {
  const { cycles, stackBytes, staticRamBytes, flashBytes, work, memory } = profile;
  const chip = chipNamed(profile.mcu);
  const figure = (id: string, name: ReactNode, value: string, aside?: string): ReactNode => (
    <div key={id}>
      <dt className="muted small">{name}</dt>
      <dd>
        <strong data-testid={id}>{value}</strong> <span className="muted small">{aside}</span>
      </dd>
    </div>
  );
  const ofRam = (bytes: number): string => formatShare(bytes, memory.ramEnd + 1 - memory.ramStart);
  return (
    <dl className="headline row figure">
      {figure(
        'cycles',
        <Term means={MEANS.cycles}>Cycles</Term>,
        formatCount(cycles),
        formatChipTime(cycles, clockMHz),
      )}
      {figure(
        'stack',
        <Term means={`${MEANS.stack} This is ${ofRam(stackBytes)} of the ${chip.label}'s SRAM.`}>
          Stack
        </Term>,
        formatBytes(stackBytes),
      )}
      {figure(
        'static',
        <Term means={MEANS.staticRam}>Static RAM</Term>,
        knowsStaticData ? formatBytes(staticRamBytes) : 'unknown',
      )}
      {figure('flash', <Term of="flash">Flash</Term>, formatBytes(flashBytes))}
      {work.other < cycles &&
        (['hashing', 'arithmetic'] as const).map((kind) =>
          figure(kind, workName(kind), formatShare(work[kind], cycles)),
        )}
    </dl>
  );
}
