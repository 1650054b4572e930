import { useState, type ReactNode } from 'react';
import { formatCount, formatDifference } from '../../../../core/base/format';
import {
  COSTS,
  LIMB_BITS,
  LIMBS,
  WORD_BITS,
  type FormCost,
} from '../../../../core/schemes/threebears/views/limbs/readings';
import { meaningOf } from '../../../parts/glossary';
import { Term } from '../../../parts/Hint';
import { percent } from '../../../parts/shares';
import { Line, Table } from '../../../parts/Table';
import { Picker } from './Picker';

const SPARE_BITS = WORD_BITS - LIMB_BITS;

const COST_KEYS: readonly (keyof FormCost)[] = ['words', 'bytes', 'meProducts', 'hsProducts'];
const COLUMNS = [
  '',
  'Words',
  'Bytes of RAM',
  { title: 'Word products in an ME MAC', hint: meaningOf('wordProduct') },
  'In an HS MAC',
];
const WORD_COSTS = COST_KEYS.map((key) => <strong>{formatCount(COSTS.words[key])}</strong>);
const LIMB_COSTS = COST_KEYS.map((key) => (
  <>
    <small className="muted">{formatDifference(COSTS.limbs[key], COSTS.words[key])}</small>{' '}
    <strong>{formatCount(COSTS.limbs[key])}</strong>
  </>
));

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
        <small className="muted">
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
        <div className="plot drawn-over">
          <svg viewBox={`0 0 ${LIMBS} ${WORD_BITS}`} preserveAspectRatio="none" aria-hidden>
            <rect className="spare" width={LIMBS} height={SPARE_BITS} />
            <path className="bars" d={ones.join('')} />
          </svg>
          <span className="spare-label" style={{ height: percent(SPARE_BITS, WORD_BITS) }}>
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
      <div className="costs footer">
        <Table label="Costs" columns={COLUMNS} stacks>
          <Line cells={['Full words, as on this chip', ...WORD_COSTS]} />
          <Line cells={[`${LIMB_BITS}-bit limbs, calculated`, ...LIMB_COSTS]} />
        </Table>
        <p className="muted">
          Spare bits let a big processor put off its carries and work in parallel. This chip does
          one thing at a time, so they would only cost it RAM and multiplications.
        </p>
      </div>
    </div>
  );
}
