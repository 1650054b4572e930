import { useState, type ReactNode } from 'react';
import { plural } from '../../core/base/format';
import { scanPasses, type ScanMethod } from '../../core/schemes/threebears/model/scanning';
import { Figure } from './Figure';
import './scan-order.css';

const BYTES = 8;
const PASS_NAMES: Readonly<Record<ScanMethod, string>> = {
  operand: 'row',
  product: 'column',
  rps: 'word product',
};

interface ScanOrderProps {
  /** Without one, the products have no order yet. */
  readonly method?: ScanMethod;
  /** The pass that it opens on, from 0. */
  readonly from?: number;
}

/** The rhombus of a long multiplication, with each byte product numbered when its turn has come. */
export function ScanOrder({ method, from = 0 }: ScanOrderProps): ReactNode {
  const [pass, setPass] = useState(from);
  const passes = scanPasses(method ?? 'operand', BYTES);
  const current = method ? passes[pass] : [];
  const earlier = method ? passes.slice(0, pass).flat().length : 0;
  const distinct = (of: 'a' | 'b'): Set<number> => new Set(current.map((pair) => pair[of]));
  const places = new Set(current.map(({ a, b }) => a + b));
  // The least significant byte is on the right, as on paper.
  const at = (row: number, place: number): { gridArea: string } => ({
    gridArea: `${row} / ${2 * BYTES - place}`,
  });
  const bytes = (
    name: 'a' | 'b' | 'result',
    row: number,
    count: number,
    lit: Set<number>,
  ): ReactNode =>
    Array.from({ length: count }, (_, i) => (
      <b key={i} style={at(row, i)} data-tone={name} data-lit={lit.has(i)}>
        {name[0]}
        <sub>{i}</sub>
      </b>
    ));
  const summary = method
    ? `This ${PASS_NAMES[method]} has ${plural(current.length, 'byte product')}, from ${plural(distinct('a').size, 'byte')} of a and ${distinct('b').size} of b.`
    : `Each of the ${BYTES * BYTES} squares is one byte of a times one byte of b.`;
  return (
    <Figure
      caption={`A diagram for ${BYTES}-byte numbers.${method ? ' The squares are numbered in the order that they are done.' : ''}`}
    >
      <div className="lesson-scan" role="img" aria-label={`Long multiplication. ${summary}`}>
        {bytes('a', 1, BYTES, distinct('a'))}
        {bytes('b', 2, BYTES, distinct('b'))}
        {passes.flat().map(({ a, b }, turn) => {
          const state = turn < earlier ? 'done' : turn < earlier + current.length ? 'now' : 'ahead';
          return (
            <span key={turn} style={at(3 + b, a + b)} data-state={state}>
              {state !== 'ahead' && turn + 1}
            </span>
          );
        })}
        {bytes('result', 3 + BYTES, 2 * BYTES, places)}
      </div>
      <div className="lesson-tools row small">
        {method && (
          <button className="button" onClick={() => setPass((pass + 1) % passes.length)}>
            Next {PASS_NAMES[method]}
          </button>
        )}
        <p aria-live="polite">{summary}</p>
      </div>
    </Figure>
  );
}
