import type { ReactNode } from 'react';
import { formatCount, formatSigned } from '../../../../core/base/format';
import { residue } from '../../../../core/schemes/ml-kem/model/ntt';
import type { NttData } from '../../../../core/schemes/ml-kem/views/ntt/data';
import { formulasOf } from '../../../../core/schemes/ml-kem/views/ntt/sentence';
import { Term } from '../../../parts/Hint';
import './butterfly.css';

interface CoefficientProps {
  readonly label: string;
  readonly owner: 'a' | 'b';
  readonly value: number | undefined;
}

function Coefficient({ label, owner, value }: CoefficientProps): ReactNode {
  return (
    <p className="ntt-coefficient figure" data-tone={owner} data-testid="ntt-coefficient">
      <span>{label}</span>
      <strong>{value === undefined ? '?' : formatSigned(value)}</strong>
      <span className="muted">≡ {value === undefined ? '?' : formatCount(residue(value))}</span>
    </p>
  );
}

function Operator({ x, y, sign }: Readonly<{ x: number; y: number; sign: string }>): ReactNode {
  return (
    <g transform={`translate(${x} ${y})`}>
      <circle r={14} />
      <text>{sign}</text>
    </g>
  );
}

/** The forward butterfly multiplies before its wires cross, and the inverse after. */
function Wings({ inverse }: { readonly inverse: boolean }): ReactNode {
  const [top, bottom] = inverse ? [14, 62] : [50, 98];
  return (
    <svg viewBox="0 0 300 120" aria-hidden>
      <path data-tone="a" d={`M70 0V120M70 ${top}L230 ${bottom}`} />
      <path data-tone="b" d={`M230 0V120M230 ${top}L70 ${bottom}`} />
      <Operator x={230} y={inverse ? 100 : 22} sign="×ζ" />
      <Operator x={70} y={bottom} sign="+" />
      <Operator x={230} y={bottom} sign="−" />
    </svg>
  );
}

export function Butterfly({ data }: { readonly data: NttData }): ReactNode {
  const { inverse } = data.transforms[data.current];
  const { a, b, aIndex, bIndex, zeta, exponent, results } = data.butterfly;
  const [first, second] = formulasOf(inverse);
  const [label, term] = inverse ? ['b − a', b - a] : ['ζb', zeta * b];
  return (
    <div className="ntt-butterfly centred-labels">
      <Coefficient label={`a = f[${aIndex}]`} owner="a" value={a} />
      <Coefficient label={`b = f[${bIndex}]`} owner="b" value={b} />
      <Wings inverse={inverse} />
      <Coefficient label={first} owner="a" value={results?.[0]} />
      <Coefficient label={second} owner="b" value={results?.[1]} />
      <p className="ntt-working figure">
        <span>
          <Term of="zeta">ζ</Term> = 17<sup>{exponent}</sup> ≡ <strong>{formatCount(zeta)}</strong>
        </span>
        <span>
          {label} ≡ <strong>{formatCount(residue(term))}</strong>
        </span>
      </p>
    </div>
  );
}
