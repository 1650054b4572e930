import type { ReactNode } from 'react';
import { LINE } from '../../../../core/schemes/threebears/model/algorithm1';
import type { TripleMacData } from '../../../../core/schemes/threebears/views/triple-mac/data';
import { formatElement } from '../../../../core/schemes/threebears/views/triple-mac/notation';
import { Amount, Maths } from './Maths';

function VerdictBox({ data }: { readonly data: TripleMacData }): ReactNode {
  const { verdict, shape } = data;
  if (!verdict)
    return (
      <p className="tm-verdict spread muted">
        At the end, the result is checked against r + a ⋆ b, modulo N
        {data.source === 'toy' && ` = ${formatElement(shape, shape.modulus)}`}.
      </p>
    );
  const right = verdict.result === verdict.expected;
  const [result, expected] = [verdict.result, verdict.expected].map((value) =>
    formatElement(shape, value),
  );
  return (
    <div className="tm-verdict spread" data-right={right} data-testid="verdict">
      <dl className="facts">
        <dt>This result, mod N</dt>
        <dd className="mono">
          {[...result].map((digit, n) =>
            digit === expected.at(n - result.length) ? (
              digit
            ) : (
              <mark key={n} className="tm-misprint">
                {digit}
              </mark>
            ),
          )}
        </dd>
        <dt>r + a ⋆ b, mod N</dt>
        <dd className="mono">{expected}</dd>
      </dl>
      <strong className={right ? 'good' : 'bad'}>{right ? '✓ Equal' : '✗ Wrong'}</strong>
    </div>
  );
}

/** Lines 27-43, and the check of the result. */
export function ReductionPanel({ data }: { readonly data: TripleMacData }): ReactNode {
  const { overflows, folded, forHighHalf } = data.reduction ?? {};
  const { line } = data.step;
  const stage = (first: number, last: number, text: string, value: ReactNode): ReactNode => (
    <tr aria-current={(first <= line && line <= last) || undefined}>
      <th scope="row">{first === last ? first : `${first}–${last}`}</th>
      <td>
        <Maths>{text}</Maths>
      </td>
      <td>{value}</td>
    </tr>
  );
  const progress = (firstWord: number): string => {
    const half = data.r.states.slice(firstWord, firstWord + data.shape.halfWords);
    return `${half.filter((state) => state === 'final').length} of ${half.length} words`;
  };
  return (
    <div className="tm-reduction">
      <table>
        <tbody>
          {stage(
            27,
            30,
            'Cut both halves at λ, into Z0 and Z1',
            <>
              <Amount value={overflows?.[0]} /> and <Amount value={overflows?.[1]} />
            </>,
          )}
          {stage(31, 31, 'Z1 is worth λ² = λ + 1, so it is added to Z0', <Amount value={folded} />)}
          {stage(32, 36, 'Add Z1 to the low half too', progress(0))}
          {stage(
            LINE.misprint,
            38,
            data.misprint
              ? `Z0 × ${data.shape.byte} (the misprint), plus any new overflow`
              : 'Z0 takes any new overflow of the low half',
            <>
              <Amount value={forHighHalf?.value} />
              {forHighHalf && forHighHalf.value !== forHighHalf.expected && (
                <span className="bad">
                  {' '}
                  ✗ not <Amount value={forHighHalf.expected} />
                </span>
              )}
            </>,
          )}
          {stage(39, 43, 'Add Z0 to the high half', progress(data.shape.halfWords))}
        </tbody>
      </table>
      <VerdictBox data={data} />
    </div>
  );
}
