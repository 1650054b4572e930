import type { ReactNode } from 'react';
import { formatCount } from '../../../../core/base/format';
import type {
  CycleSplit,
  KaratsubaData,
  ResultFocus,
} from '../../../../core/schemes/threebears/views/karatsuba/data';
import { Term } from '../../../parts/Hint';
import { percent } from '../../../parts/shares';
import { Tick } from '../../Agreement';
import { LeafPanel } from './LeafPanel';
import { Formula, Value } from './Notation';
import { SplitPanel } from './SplitPanel';

type DataProps = { readonly data: KaratsubaData };

function Cycles({ total, products }: CycleSplit): ReactNode {
  return (
    <p>
      <span className="k-meter" aria-hidden>
        <span style={{ width: percent(products, total) }} />
      </span>
      <strong>{formatCount(total)} cycles</strong> = {formatCount(products)} in products +{' '}
      {formatCount(total - products)} <Term of="overhead">overhead</Term>
    </p>
  );
}

function Borrowed({ data: { scratch, source } }: DataProps): ReactNode {
  if (scratch.borrowed.length === 0) return null;
  const places = scratch.borrowed.map(
    ({ name, buffer, offset, bytes }) => `${name} in ${buffer}[${offset}–${offset + bytes - 1}]`,
  );
  return (
    <p>
      <Term of="borrowing">Borrows</Term> {source === 'toy' ? 'digits' : 'bytes'}:{' '}
      <Formula>{places.join(', ')}</Formula>
    </p>
  );
}

function ResultPanel({ data, focus }: DataProps & { readonly focus: ResultFocus }): ReactNode {
  const { wordProducts } = data.cost;
  return (
    <div className="k-parts k-result">
      <div className="k-part column" aria-current="step">
        <h3>Checked against the definition</h3>
        <div className="k-sum">
          <Formula>R = RH·λ + RL</Formula>
          <Value of={focus.result} owner="product" />
          <span>R mod N</span>
          <Value of={focus.residue} owner="product" />
          <Formula>r + a ⋆ b mod N, by BigInt</Formula>
          <Value of={focus.expected} />
          <p className="k-wide">
            <Tick holds={focus.isRight}>The result is {focus.isRight ? 'right' : 'wrong'}</Tick>
          </p>
        </div>
      </div>
      <div className="k-part column">
        <h3>Faster</h3>
        <p className="k-headline figure">{formatCount(wordProducts[3])}</p>
        <p>word products, where ME needs {formatCount(wordProducts[1])}</p>
      </div>
      <div className="k-part column">
        <h3>More RAM</h3>
        <p className="k-headline figure">{formatCount(data.scratch.bytes)}</p>
        <p>{data.source === 'toy' ? 'digits' : 'bytes'} of T and Z, which ME does without</p>
      </div>
    </div>
  );
}

/** Whatever the deepest running part of the tree is doing. */
export function StepPanel({ data }: DataProps): ReactNode {
  const { focus, line, shape, source } = data;
  if (focus.kind === 'result') return <ResultPanel data={data} focus={focus} />;
  return (
    <>
      {focus.kind === 'leaf' ? (
        <LeafPanel focus={focus} />
      ) : (
        <SplitPanel focus={focus} line={line} shape={shape} source={source} />
      )}
      <div className="k-facts row figure">
        {focus.cycles && <Cycles {...focus.cycles} />}
        <Borrowed data={data} />
        {source === 'chip' && focus.kind !== 'leaf' && (
          <p className="muted">
            <Term means="Long numbers show only their ends. Line them up on the right to add them: a sum can be a digit longer than its terms, and a term that is much shorter leaves the first digits as they were.">
              [n]
            </Term>{' '}
            is n more hex digits
          </p>
        )}
        {source === 'toy' && focus.kind === 'mac' && (
          <p>
            N = λ² − λ − 1 = {shape.modulus.toString()}, and{' '}
            <Formula>a ⋆ b = a·b·(λ − 1) mod N</Formula>
          </p>
        )}
      </div>
    </>
  );
}
