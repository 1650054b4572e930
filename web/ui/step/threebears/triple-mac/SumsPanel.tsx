import { useState, type ReactNode } from 'react';
import { LINE, type AccumulatorIndex } from '../../../../core/schemes/threebears/model/algorithm1';
import type { TripleMacData } from '../../../../core/schemes/threebears/views/triple-mac/data';
import { Term } from '../../../parts/Hint';
import { ExactSum } from './ExactSum';
import { Amount, Maths, PRODUCTS } from './Maths';

const HEADINGS = ['× 1: Z0', '× λ: Z1', '× λ²: Z2', '× λ³ ⇢ Z0'];

/** The paper's Figure 2 as a sum: each product covers two places, its column and the wrapped one. */
export function SumsPanel({ data }: { readonly data: TripleMacData }): ReactNode {
  const { sums, step, shape } = data;
  const [exact, setExact] = useState<AccumulatorIndex>();
  const rounds = data.source === 'chip';
  if (rounds && sums && exact !== undefined)
    return <ExactSum data={data} sums={sums} z={exact} onClose={() => setExact(undefined)} />;
  const cell = (line: number, z: number, value: bigint | undefined, bar = false): ReactNode => (
    <td
      className={bar ? 'tm-bar' : undefined}
      data-tone={`z${z}`}
      aria-current={line === step.line || undefined}
      title={`Line ${line}`}
    >
      <Amount value={value} />
    </td>
  );
  // The last column has nothing that wraps.
  const product = (line: number, z: number): ReactNode =>
    cell(line, z, line > 12 && step.i === shape.halfWords - 1 ? 0n : sums?.added[line], true);
  const gap = (columns: number): ReactNode => <td colSpan={columns} />;
  const label = (text: string): ReactNode => (
    <th scope="row">
      <Maths>{text}</Maths>
    </th>
  );
  const i = sums ? step.i : 0;
  return (
    <div className="tm-wide" role="group" aria-label="This column’s sums" tabIndex={0}>
      <table className="tm-sums">
        <thead>
          <tr>
            <th scope="col">Column {i}</th>
            {HEADINGS.map((heading) => (
              <th key={heading} scope="col">
                <Maths>{heading}</Maths>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <tr>
            {label('carried in')}
            {cell(LINE.column, 0, sums?.carries[0])}
            {cell(LINE.column, 1, sums?.carries[1])}
            {gap(2)}
          </tr>
          <tr>
            {label(PRODUCTS[0])}
            {product(8, 0)}
            {product(16, 1)}
            {gap(2)}
          </tr>
          <tr>
            {label(PRODUCTS[1])}
            {gap(1)}
            {product(9, 1)}
            {product(17, 2)}
            {gap(1)}
          </tr>
          <tr>
            {label(PRODUCTS[2])}
            {gap(2)}
            {product(10, 2)}
            {product(18, 0)}
          </tr>
          <tr>
            {label(`−2·${PRODUCTS[2]}`)}
            {product(12, 0)}
            <td className="muted">
              <Term means="The wrapped column of this row belongs here, times −2. But the one under λ³ = 2λ + 1 adds the same amount times +2, so neither is done.">
                cancels
              </Term>
            </td>
            {gap(2)}
          </tr>
          <tr>
            {label('Z2, as λ² = λ + 1')}
            {cell(20, 0, sums?.folded[20]?.z2)}
            {cell(21, 1, sums?.folded[21]?.z2)}
            <td className="tm-rounded" colSpan={2} rowSpan={2}>
              {rounds && sums && (
                <>
                  <span className="muted">
                    Rounded.<span data-screen-only> Exact:</span>
                  </span>
                  {([0, 1, 2] as const).map((z) => (
                    <button
                      key={z}
                      className="button"
                      aria-label={`Z${z} exactly`}
                      onClick={() => setExact(z)}
                    >
                      Z{z}
                    </button>
                  ))}
                </>
              )}
            </td>
          </tr>
          <tr>
            {label(`old R_{${i}}, R_{${i + shape.halfWords}}`)}
            {cell(20, 0, sums?.folded[20]?.word)}
            {cell(21, 1, sums?.folded[21]?.word)}
          </tr>
        </tbody>
        <tfoot>
          <tr>
            {label(step.line < LINE.columnSummed ? 'sum so far' : 'sum')}
            {[0, 1, 2].map((z) => (
              <td key={z} className="tm-name" data-tone={`z${z}`}>
                <Amount value={sums?.totals[z]} />
              </td>
            ))}
            <td className="muted">already in Z0</td>
          </tr>
        </tfoot>
      </table>
    </div>
  );
}
