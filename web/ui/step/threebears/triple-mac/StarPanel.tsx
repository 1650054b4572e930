import type { ReactNode } from 'react';
import type { TripleMacData } from '../../../../core/schemes/threebears/views/triple-mac/data';
import { formatExact } from '../../../../core/schemes/threebears/views/triple-mac/notation';
import { starByHand } from '../../../../core/schemes/threebears/views/triple-mac/star';
import { Term } from '../../../parts/Hint';
import { Maths } from './Maths';

/** a ⋆ b from four products of halves, as it can be worked on paper. */
export function StarPanel({ data }: { readonly data: TripleMacData }): ReactNode {
  const { shape } = data;
  const { low, high, whole, star, halves } = starByHand(shape, data.a.words, data.b.words);
  const show = (value: bigint): string => formatExact(shape, value);
  const row = (formula: string, value: bigint): ReactNode => (
    <>
      <dt>
        <Maths>{formula}</Maths>
      </dt>
      <dd>{show(value)}</dd>
    </>
  );
  return (
    <div className="tm-star figure" data-testid="star">
      <p>
        <Term of="starProduct">a ⋆ b</Term> is a·b divided by λ = {show(shape.lambda)}, modulo N ={' '}
        {show(shape.modulus)}. There λ·(λ − 1) = 1, so to divide by λ is to multiply by λ − 1.
      </p>
      <p className="row">
        {Object.entries(halves).map(([name, value]) => (
          <Maths key={name}>{`${name[0]}_{${name[1]}} = ${show(value)}`}</Maths>
        ))}
      </p>
      <dl className="facts">
        {row('low = a_{L}·b_{H} + a_{H}·b_{L} − a_{L}·b_{L}', low)}
        {row('high = a_{L}·b_{L} + a_{H}·b_{H}', high)}
        {row('low + high·λ', whole)}
        {row('a ⋆ b, its remainder modulo N', star)}
      </dl>
    </div>
  );
}
