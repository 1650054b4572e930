import { Fragment, type ReactNode } from 'react';
import { plural } from '../../../../core/base/format';
import { PRODUCT_LINES } from '../../../../core/schemes/threebears/model/algorithm2';
import type { Halves } from '../../../../core/schemes/threebears/model/algorithm2-tree';
import type {
  KaratsubaData,
  MacFocus,
  NodeFocus,
} from '../../../../core/schemes/threebears/views/karatsuba/data';
import {
  LETTERS,
  PRODUCT_NAMES,
} from '../../../../core/schemes/threebears/views/karatsuba/notation';
import { Term } from '../../../parts/Hint';
import { Tick } from '../../Agreement';
import { Formula, ProductVerdict, Value } from './Notation';

const OWNERS = ['a', 'b'] as const;
const FACTORS = { low: 'aL · bL', middle: 'da · db', high: 'aH · bH' };

interface HalvesTableProps {
  readonly high: ReactNode;
  readonly low: ReactNode;
  readonly rows: readonly { name: string; owner?: 'a' | 'b' | 'product'; value?: Halves }[];
  readonly className?: string;
}

function HalvesTable({ high, low, rows, className = '' }: HalvesTableProps): ReactNode {
  return (
    <table className={`k-halves ${className}`}>
      <thead className="quiet-headings">
        <tr>
          <td />
          <th scope="col">{high}</th>
          <th scope="col">{low}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ name, owner, value }) => (
          <tr key={name}>
            <th scope="row">
              <Formula>{name}</Formula>
            </th>
            <td>
              <Value of={value?.high} owner={owner} />
            </td>
            <td>
              <Value of={value?.low} owner={owner} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Split({ focus }: { readonly focus: MacFocus | NodeFocus }): ReactNode {
  const { operands, words, lowWords } = focus;
  return (
    <>
      <HalvesTable
        high={`H, ${plural(words - lowWords, 'word')}`}
        low={`L, ${plural(lowWords, 'word')}`}
        rows={OWNERS.map((owner, i) => ({ name: owner, owner, value: operands[i] }))}
      />
      {OWNERS.map((owner, i) => {
        const { difference } = operands[i];
        return (
          <p key={owner}>
            <Formula>{`d${owner} = `}</Formula>
            {i === 0 ? (
              <Term means="The size of the low half minus the high half. Its sign is kept apart, so that the next level multiplies only numbers that are not negative.">
                |L − H|
              </Term>
            ) : (
              '|L − H|'
            )}{' '}
            = <Value of={difference?.size} owner={owner} />
            {difference && <span className="k-sign">sign {difference.negative ? '−' : '+'}</span>}
          </p>
        );
      })}
    </>
  );
}

interface PartProps {
  readonly title: ReactNode;
  readonly active: boolean;
  readonly children: ReactNode;
}

function Part({ title, active, children }: PartProps): ReactNode {
  return (
    <div className="k-part column" aria-current={active ? 'step' : undefined}>
      <h3>{title}</h3>
      {children}
    </div>
  );
}

function Products({ products }: Pick<NodeFocus, 'products'>): ReactNode {
  return products.map(({ role, operands, z, isTrueProduct, progress }) => (
    <div key={role} className="k-product" data-progress={progress}>
      <Formula>{`${PRODUCT_NAMES[role]} = ${FACTORS[role]}`}</Formula>
      <span>
        {operands && (
          <>
            <Value of={operands[0]} owner="a" /> × <Value of={operands[1]} owner="b" />
          </>
        )}
      </span>
      <span>
        = <Value of={z} owner="product" /> <Tick holds={isTrueProduct} />
      </span>
    </div>
  ));
}

function Recombination({ focus }: { readonly focus: NodeFocus }): ReactNode {
  const [da, db] = focus.operands.map(({ difference }) => difference);
  const sign = !da || !db ? '±' : da.negative === db.negative ? '−' : '+';
  const reason = { '±': '', '−': ', same signs', '+': ', signs differ' }[sign];
  const { m, cross, terms } = focus.recombination ?? {};
  return (
    <div className="k-sum">
      <span>
        m = {sign}|m|<span className="muted">{reason}</span>
      </span>
      <Value of={m} />
      <span>
        <Term of="crossTerm">c</Term> = ℓ + h + m
      </span>
      <Value of={cross} />
      <hr className="k-wide" />
      {['ℓ', '+ c · W', '+ h · W²'].map((label, i) => (
        <Fragment key={label}>
          <span>{label}</span>
          <Value of={terms?.[i]} />
        </Fragment>
      ))}
      <span>= z</span>
      <Value of={focus.z} owner="product" />
      <ProductVerdict holds={focus.isTrueProduct} />
    </div>
  );
}

function Accumulation({ products, halves, sum }: MacFocus): ReactNode {
  const rows = [
    ...products.map(({ role }) => ({ name: LETTERS[role], value: halves[role] })),
    { name: 'R', owner: 'product' as const, value: sum },
  ];
  const here = 'The low half is the remainder, which is never negative. R holds the sums so far.';
  const high = (
    <>
      <Term of="highHalf" here={here}>
        high half
      </Term>{' '}
      H
    </>
  );
  return <HalvesTable className="k-accumulation" high={high} low="low half L" rows={rows} />;
}

function activePart(focus: MacFocus | NodeFocus, line = 0): 'split' | 'multiply' | 'add' {
  if (focus.kind === 'mac') {
    if (line < PRODUCT_LINES.middle) return 'split';
    return focus.preparesProduct ? 'multiply' : 'add';
  }
  if (focus.stage === 'recombine' || focus.stage === 'done') return 'add';
  return focus.products[0].progress === 'pending' ? 'split' : 'multiply';
}

interface SplitPanelProps extends Pick<KaratsubaData, 'line' | 'shape' | 'source'> {
  readonly focus: MacFocus | NodeFocus;
}

/** The three moves of Karatsuba, which are the same for the MAC and for a node. */
export function SplitPanel({ focus, line, shape, source }: SplitPanelProps): ReactNode {
  const active = activePart(focus, line);
  const bytes = focus.lowWords * shape.bytesPerWord - (focus.kind === 'mac' ? 1 : 0);
  const weight = (
    <>
      {source === 'toy' ? 10 : 2}
      <sup>{source === 'toy' ? bytes : 8 * bytes}</sup>
    </>
  );
  const weightName =
    focus.kind === 'mac' ? (
      <Term of="lambda">λ</Term>
    ) : (
      <Term means="The place value of the high half. Multiplying by it only moves a number up by whole words.">
        W
      </Term>
    );
  return (
    <div className="k-parts" data-source={source}>
      <Part
        title={
          <>
            1. Split at {weightName} = {weight}, subtract
          </>
        }
        active={active === 'split'}
      >
        <Split focus={focus} />
      </Part>
      <Part title="2. Three products, not four" active={active === 'multiply'}>
        <Products products={focus.products} />
      </Part>
      <Part
        title={focus.kind === 'mac' ? '3. Add their halves to R, by Equation 5' : '3. Add them up'}
        active={active === 'add'}
      >
        {focus.kind === 'mac' ? <Accumulation {...focus} /> : <Recombination focus={focus} />}
      </Part>
    </div>
  );
}
