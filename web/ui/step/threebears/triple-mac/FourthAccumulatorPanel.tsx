import type { ReactNode } from 'react';
import type { TripleMacData } from '../../../../core/schemes/threebears/views/triple-mac/data';
import { Amount, Maths, PRODUCTS } from './Maths';

export function FourthAccumulatorPanel({ data }: { readonly data: TripleMacData }): ReactNode {
  const z3 = data.sums?.added[18];
  return (
    <div className="tm-fourth">
      <p>
        <Maths>{PRODUCTS[2]}</Maths> is in two of the parts, times λ² and times −2. Its wrapped
        column is worth λ times more. Call that Z3: it seems to need a fourth accumulator.
      </p>
      <dl className="facts">
        <dt>Z3 counts</dt>
        <dd>λ³ − 2λ times</dd>
        <dt>λ² = λ + 1, so</dt>
        <dd>λ³ = λ² + λ = 2λ + 1</dd>
        <dt>which leaves</dt>
        <dd>
          <s className="muted">2λ</s> + 1 − <s className="muted">2λ</s> = <strong>1</strong>
        </dd>
      </dl>
      <p>
        So Z3 belongs to the × 1 part, and is added straight to <Maths>Z0</Maths>.
        {z3 !== undefined && (
          <>
            {' '}
            In column {data.step.i} it has added <Amount value={z3} />.
          </>
        )}
      </p>
    </div>
  );
}
