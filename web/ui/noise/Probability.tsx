import type { ReactNode } from 'react';
import { SMALLEST_PROBABILITY } from '../../core/analysis/noise/distribution';

const SMALLEST_PERCENTAGE = 1e-7;

export function signed(value: number, digits = 0): string {
  return value
    .toFixed(digits)
    .replace(/^-(?=[0.]*$)/, '')
    .replace('-', '−');
}

export function PowerOfTwo({ exponent }: { readonly exponent: string }): ReactNode {
  return (
    <span className="noise-power">
      2<span className="visually-hidden">^</span>
      <sup>{exponent}</sup>
    </span>
  );
}

export function percentage(p: number): string {
  return `${(100 * p).toLocaleString('en-US', { maximumSignificantDigits: 3 })}%`;
}

interface ProbabilityProps {
  /** Undefined while it is still to come. */
  readonly of: number | undefined;
  /** Keeps a column in one notation. */
  readonly asPower?: boolean;
}

/** A percentage while that is readable, and a power of two after. */
export function Probability({ of, asPower }: ProbabilityProps): ReactNode {
  if (of === undefined) return '…';
  if (of >= SMALLEST_PERCENTAGE && !asPower) return percentage(of);
  if (of >= SMALLEST_PROBABILITY) return <PowerOfTwo exponent={signed(Math.log2(of), 1)} />;
  return (
    <>
      under <PowerOfTwo exponent={signed(Math.log2(SMALLEST_PROBABILITY))} />
    </>
  );
}
