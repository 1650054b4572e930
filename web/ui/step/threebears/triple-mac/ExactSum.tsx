import type { ReactNode } from 'react';
import { formatSigned } from '../../../../core/base/format';
import type { AccumulatorIndex } from '../../../../core/schemes/threebears/model/algorithm1';
import type {
  ColumnSums,
  ColumnTerm,
  TripleMacData,
} from '../../../../core/schemes/threebears/views/triple-mac/data';
import { termsOf } from '../../../../core/schemes/threebears/views/triple-mac/sums';
import { Maths, PRODUCTS } from './Maths';

interface ExactSumProps {
  readonly data: TripleMacData;
  readonly sums: ColumnSums;
  readonly z: AccumulatorIndex;
  readonly onClose: () => void;
}

/** One accumulator's share of a column with every digit, so that it can be added up by hand. */
export function ExactSum({ data: { shape, step }, sums, z, onClose }: ExactSumProps): ReactNode {
  const nameOf = ({ kind }: ColumnTerm): string => {
    if (typeof kind === 'object')
      return `${PRODUCTS[kind.product]}${kind.wrapped ? ', wrapped' : ''}`;
    const word = `old R_{${step.i + z * shape.halfWords}}`;
    return { carry: 'carried in', doubled: `−2·${PRODUCTS[2]}`, z2: 'Z2', word }[kind];
  };
  const row = (name: string, value: bigint | undefined, current?: boolean): ReactNode => (
    <tr key={name} aria-current={current || undefined}>
      <th scope="row">
        <Maths>{name}</Maths>
      </th>
      <td>{value === undefined ? '…' : formatSigned(value)}</td>
    </tr>
  );
  return (
    <table className="tm-exact" data-testid="exact-sum">
      <thead>
        <tr>
          <th scope="col">
            <Maths>{`Z${z}, column ${step.i}`}</Maths>
          </th>
          <td>
            <button className="button" onClick={onClose}>
              Back to all three
            </button>
          </td>
        </tr>
      </thead>
      <tbody>
        {termsOf(sums, z).map((term) => row(nameOf(term), term.value, term.line === step.line))}
      </tbody>
      <tfoot>{row('sum so far', sums.totals[z])}</tfoot>
    </table>
  );
}
