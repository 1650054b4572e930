import type { ReactNode } from 'react';
import { formatNumber } from '../../../../core/schemes/threebears/views/karatsuba/notation';
import { Tick } from '../../Agreement';

/** A variable with a subscript, such as aL or da, or a bare a or b. */
const VARIABLE = /((?<![A-Za-z])(?:[abrmhℓABRTZ][LH]|[ds][ab]|[ab])(?![A-Za-z]))/;

/** Typesets a formula that is written plainly, with each operand in its colour. */
export function Formula({ children }: { readonly children: string }): ReactNode {
  return (
    <span className="k-formula">
      {children.split(VARIABLE).map((part, i) =>
        i % 2 === 0 ? (
          part
        ) : (
          <span key={i} data-tone={/[ab]/i.exec(part)?.[0].toLowerCase()}>
            {part[0]}
            {part.length > 1 && <sub>{part[1]}</sub>}
          </span>
        ),
      )}
    </span>
  );
}

interface ValueProps {
  readonly of: bigint | undefined;
  readonly owner?: 'a' | 'b' | 'product';
  readonly format?: (value: bigint) => string;
}

/** A number that flashes when it changes, or a gap where it will be. */
export function Value({ of, owner, format = formatNumber }: ValueProps): ReactNode {
  if (of === undefined) return <span className="k-value mono muted">?</span>;
  const text = format(of);
  return (
    <span key={text} className="k-value mono" data-tone={owner}>
      {text}
    </span>
  );
}

export function ProductVerdict({ holds }: { readonly holds: boolean | undefined }): ReactNode {
  return (
    <p className="k-wide">
      <Tick holds={holds}>z {holds ? '=' : '≠'} a·b by BigInt</Tick>
    </p>
  );
}
