/** What the lesson on cycles and stack reads from profiles. */
import type { ReactNode } from 'react';
import { sum } from '../../core/base/numbers';
import type { FunctionRow, Profile } from '../../core/analysis/profile/types';
import { Bars } from './Bars';

export function functionNamed({ functions, name: image }: Profile, name: string): FunctionRow {
  const row = functions.find((candidate) => candidate.name === name);
  if (!row) throw new Error(`${image} did not call ${name}.`);
  return row;
}

/** The stack that a function holds when the stack is deepest. */
export function heldAtPeak({ peak, functions }: Profile, name: string): number {
  return sum(peak.frames.filter(({ fn }) => functions[fn].name === name).map(({ bytes }) => bytes));
}

export function WorkBars({ of }: { readonly of: Record<string, Profile['work']> }): ReactNode {
  const bars = Object.entries(of).map(([label, { hashing, arithmetic, other }]) => ({
    label,
    value: hashing + arithmetic + other,
    parts: [hashing, arithmetic],
  }));
  const legend = ['hashing', 'multiplication', 'all else'];
  return (
    <Bars title="Cycles" bars={bars} legend={legend} fills={['hashing', 'arithmetic', 'faint']} />
  );
}
