import { useState, type ReactNode } from 'react';
import { formatCount, formatDifference } from '../../../core/format';
import { COSTS, LIMB_BITS, LIMBS, WORD_BITS, type Cost } from '../../../core/views/limbs/readings';
import { Term } from '../../parts/Hint';
import { Picker } from './Picker';

const SPARE_BITS = WORD_BITS - LIMB_BITS;

const COST_COLUMNS: readonly (readonly [keyof Cost, ReactNode])[] = [
  ['words', 'Words'],
  ['bytes', 'Bytes of RAM'],
  ['meProducts', <Term of="wordProduct">Word products in an ME MAC</Term>],
  ['hsProducts', 'In an HS MAC'],
];

export function LimbsReading({ limbs }: { readonly limbs: Uint32Array }): ReactNode {
  const [picked, setPicked] = useState(0);
  const bitsOf = (limb: number): string => limb.toString(2).padStart(WORD_BITS, '0');
  const ones = Array.from(limbs, (limb, x) =>
    [...bitsOf(limb)].map((bit, y) => (bit === '1' ? `M${x + 0.5} ${y}v1` : '')).join(''),
  );
  const bits = bitsOf(limbs[picked]);
  return (
    <div className="limbs-reading">
      <h2>
        <Term of="limb">Limbs of {LIMB_BITS} bits</Term>
        <small>
          Derived: the chip never holds this form. Each column is one {WORD_BITS}-bit word, with its
          1 bits filled in.
        </small>
      </h2>
      <Picker
        label="Limb"
        count={LIMBS}
        value={picked}
        valueText={`Limb ${picked} is ${formatCount(limbs[picked])}`}
        onChange={setPicked}
      >
        <div className="plot">
          <svg viewBox={`0 0 ${LIMBS} ${WORD_BITS}`} preserveAspectRatio="none" aria-hidden>
            <rect className="spare" width={LIMBS} height={SPARE_BITS} />
            <path className="bars" d={ones.join('')} />
          </svg>
          <span className="spare-label" style={{ height: `${(100 * SPARE_BITS) / WORD_BITS}%` }}>
            {SPARE_BITS} spare bits in every word
          </span>
        </div>
      </Picker>
      <p className="figure" data-testid="inspected">
        <strong>Limb {picked}</strong>: bits {LIMB_BITS * picked}–{LIMB_BITS * (picked + 1) - 1} are{' '}
        <span className="mono">
          <span className="muted">{bits.slice(0, SPARE_BITS)}</span> {bits.slice(SPARE_BITS)}
        </span>{' '}
        = {formatCount(limbs[picked])}
      </p>
      <div className="costs">
        <table>
          <thead>
            <tr>
              <td />
              {COST_COLUMNS.map(([key, label]) => (
                <th key={key}>{label}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            <tr>
              <th scope="row">Full words, as on this chip</th>
              {COST_COLUMNS.map(([key]) => (
                <td key={key}>{formatCount(COSTS.words[key])}</td>
              ))}
            </tr>
            <tr>
              <th scope="row">{LIMB_BITS}-bit limbs, calculated</th>
              {COST_COLUMNS.map(([key]) => (
                <td key={key}>
                  <small className="muted">
                    {formatDifference(COSTS.limbs[key], COSTS.words[key])}
                  </small>{' '}
                  {formatCount(COSTS.limbs[key])}
                </td>
              ))}
            </tr>
          </tbody>
        </table>
        <p className="muted">
          Spare bits let a big processor put off its carries and work in parallel. This chip does
          one thing at a time, so they would only cost it RAM and multiplications.
        </p>
      </div>
    </div>
  );
}
