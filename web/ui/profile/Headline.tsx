import type { ReactNode } from 'react';
import { chipNamed } from '../../core/program/chips';
import { printable } from '../../core/base/errors';
import { formatBytes, formatChipTime, formatCount, formatShare } from '../../core/base/format';
import { isStaticRamKnown, ramBytesOf } from '../../core/analysis/profile/memory';
import type { Profile } from '../../core/analysis/profile/types';
import { callbackCyclesOf } from '../../core/run/kem/callbacks';
import { CALLBACKS_NOTE } from '../../core/run/kem/explain-image';
import { Term } from '../parts/Hint';

const MEANS = {
  cycles: "Ticks of the chip's clock, counted exactly. Nothing is sampled.",
  callbacks:
    'Those of the cycles that were spent passing the public key and capsule in and out of the chip, whose RAM holds neither.',
  stack:
    'The lowest that the stack pointer went, return addresses included. Bytes that a frame reserves but never writes count too.',
  staticRam:
    "The .data and .bss sections. The caller's buffers are counted apart. In an Intel HEX file, they are what start-up copies and clears.",
  heap: 'The most room that malloc, new and String took at once, with the gaps between their blocks.',
  ram: "Static data, the heap, the stacks and any other byte that was written, each counted once. The caller's buffers are counted apart.",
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
}

export function Headline({ profile, clockMHz }: HeadlineProps): ReactNode {
  const { cycles, stackBytes, staticRamBytes, flashBytes, work, memory } = profile;
  const { heapBytes = 0, otherRamBytes = 0, stacks = [] } = profile;
  const callbackCycles = callbackCyclesOf(profile.functions);
  const sram = memory.ramEnd + 1 - memory.ramStart;
  const chip = chipNamed(profile.mcu);
  const figure = (id: string, name: ReactNode, value: string, aside?: string): ReactNode => (
    <div key={id}>
      <dt className="muted small">{name}</dt>
      <dd>
        <strong data-testid={id}>{value}</strong> <span className="muted small">{aside}</span>
      </dd>
    </div>
  );
  const ofRam = (bytes: number): string => formatShare(bytes, sram);
  return (
    <dl className="headline row figure">
      {figure(
        'cycles',
        <Term means={MEANS.cycles}>Cycles</Term>,
        formatCount(cycles),
        formatChipTime(cycles, clockMHz),
      )}
      {callbackCycles !== undefined &&
        figure(
          'callbacks',
          <Term means={`${MEANS.callbacks} ${CALLBACKS_NOTE}`}>In callbacks</Term>,
          formatCount(callbackCycles),
        )}
      {figure(
        'stack',
        <Term means={`${MEANS.stack} This is ${ofRam(stackBytes)} of the ${chip.label}'s SRAM.`}>
          Stack
        </Term>,
        formatBytes(stackBytes),
        stacks.length > 1 ? `deepest of ${stacks.length}` : undefined,
      )}
      {heapBytes > 0 &&
        figure('heap', <Term means={MEANS.heap}>Heap</Term>, formatBytes(heapBytes))}
      {figure(
        'static',
        <Term means={MEANS.staticRam}>Static RAM</Term>,
        isStaticRamKnown(profile) ? formatBytes(staticRamBytes) : 'unknown',
      )}
      {(heapBytes > 0 || otherRamBytes > 0 || stacks.length > 1) &&
        figure(
          'ram',
          <Term means={MEANS.ram}>All RAM</Term>,
          formatBytes(ramBytesOf(profile)),
          `of ${formatCount(sram)}`,
        )}
      {figure('flash', <Term of="flash">Flash</Term>, formatBytes(flashBytes))}
      {profile.returned !== undefined &&
        work.other === cycles &&
        figure(
          'returned',
          'Returned',
          printable(String(profile.returned)),
          printable(profile.returnedType ?? 'if an int'),
        )}
      {work.other < cycles &&
        (['hashing', 'arithmetic'] as const).map((kind) =>
          figure(kind, workName(kind), formatShare(work[kind], cycles)),
        )}
    </dl>
  );
}
