import type { ReactNode } from 'react';
import { HALF_BITS } from '../../../../core/schemes/threebears/model/field';
import type { TripleMacData } from '../../../../core/schemes/threebears/views/triple-mac/data';
import { formatExact } from '../../../../core/schemes/threebears/views/triple-mac/notation';
import { Term } from '../../../parts/Hint';
import { Amount, Maths, PRODUCTS } from './Maths';

const PARTS = [
  { weight: '1', terms: [`r_{L} + ${PRODUCTS[0]}`, `− 2·${PRODUCTS[2]}`] },
  { weight: 'λ', terms: ['r_{H} +', PRODUCTS[1]] },
  { weight: 'λ²', terms: [PRODUCTS[2]] },
];

/** The paper's Equation 4: the three parts, one for each accumulator. */
export function EquationPanel({ data }: { readonly data: TripleMacData }): ReactNode {
  const { shape, source, sums, step } = data;
  const lambda = source === 'toy' ? formatExact(shape, shape.lambda) : `2^{${HALF_BITS}}`;
  return (
    <div className="tm-equation">
      <p>
        Cut each number in two at <Maths>{`λ = ${lambda}`}</Maths>. Then r +{' '}
        <Term of="starProduct">a ⋆ b</Term> is the sum of three parts, like units, tens and
        hundreds:
      </p>
      <ul className="bare">
        {PARTS.map(({ weight, terms }, z) => (
          <li key={weight} data-tone={`z${z}`}>
            <strong>× {weight}</strong>
            <span className="tm-part-terms">
              {terms.map((term) => (
                <Maths key={term}>{term}</Maths>
              ))}
            </span>
            <span className="figure">
              <Maths>{`Z${z} `}</Maths>
              {sums ? (
                <>
                  summed <Amount value={sums.totals[z]} />
                </>
              ) : (
                'sums this part'
              )}
            </span>
          </li>
        ))}
      </ul>
      <p>
        Each Z holds only {sums ? `column ${step.i}` : 'one column'} of its part. Modulo N = λ² − λ
        − 1, <strong>λ² equals λ + 1</strong>. So <Maths>Z2</Maths> is added to both{' '}
        <Maths>Z1</Maths> and <Maths>Z0</Maths>, and each of those gives one word of r.
      </p>
    </div>
  );
}
