/** Numbers in a lesson's text. React would show a missing one as nothing, so these refuse it. */
import type { ReactNode } from 'react';
import { CLOCK_MHZ } from '../../core/program/chips';
import { formatChipTime, formatSigned } from '../../core/base/format';

export function formatValue(value: number | bigint, decimals = 0): string {
  if (typeof value !== 'bigint' && !Number.isFinite(value))
    throw new Error(`A number in the text is ${String(value)}.`);
  const shown = typeof value === 'bigint' ? value : Number(value.toFixed(decimals)) + 0;
  return formatSigned(shown);
}

interface NProps {
  readonly of: number | bigint;
  readonly decimals?: number;
  readonly unit?: string;
}

export function N({ of, decimals, unit = '' }: NProps): ReactNode {
  return (
    <span className="lesson-value figure strong">
      {formatValue(of, decimals)}
      {['', '%'].includes(unit) ? unit : ` ${unit}`}
    </span>
  );
}

export function Cycles({ of }: { readonly of: number }): ReactNode {
  return (
    <>
      <N of={of} unit="cycles" /> ({formatChipTime(of, CLOCK_MHZ.default)} at {CLOCK_MHZ.default}
      &nbsp;MHz)
    </>
  );
}
