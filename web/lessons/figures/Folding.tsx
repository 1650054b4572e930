import type { ReactNode } from 'react';
import { fromLittleEndian } from '../../core/base/bytes';
import { bytesFromSeed } from '../../core/run/kem/seed';
import { foldsOf, type Fold } from '../../core/schemes/threebears/model/folding';
import { formatValue } from '../../ui/lessons/values';
import { Figure, Table, type Worked } from './Figure';

export interface SmallProduct {
  readonly lambda: bigint;
  readonly modulus: bigint;
  readonly a: bigint;
  readonly b: bigint;
  readonly product: bigint;
  readonly folds: readonly Fold[];
}

/** Two four-digit numbers from the seed, multiplied modulo 100² − 100 − 1. */
export function smallProduct(seed: string): SmallProduct {
  const lambda = 100n;
  const modulus = lambda ** 2n - lambda - 1n;
  const [a, b] = ['fold-a', 'fold-b'].map(
    (label) => 4000n + (fromLittleEndian(bytesFromSeed(seed, label, 4)) % (modulus - 4000n)),
  );
  return { lambda, modulus, a, b, product: a * b, folds: foldsOf(lambda, a * b) };
}

export function Folding({ of, worked }: Worked<SmallProduct>): ReactNode {
  const { lambda, modulus, a, b, product, folds } = of;
  const [l, square, n] = [lambda, lambda ** 2n, modulus].map((value) => formatValue(value));
  const rows = folds.map(({ top, rest, sum }, i): ReactNode[] => [
    `Fold ${i + 1}`,
    <>
      <b data-tone="a">{formatValue(top)}</b> × {square} + {formatValue(rest)}
    </>,
    worked ? (
      <>
        <b data-tone="a">{formatValue(top)}</b> × {l} + <b data-tone="a">{formatValue(top)}</b> +{' '}
        {formatValue(rest)}
      </>
    ) : (
      '?'
    ),
    worked ? sum : '?',
  ]);
  const last = folds[folds.length - 1].sum;
  return (
    <Figure caption={`A small model, with N = ${n}. The two factors follow from the seed.`}>
      <p>
        {formatValue(a)} × {formatValue(b)} = <b>{formatValue(product)}</b>
      </p>
      <Table head={['', 'Split', 'Swapped', 'Sum']} rows={worked ? rows : rows.slice(0, 1)} />
      {worked && (
        <p>
          {last >= modulus && `Take N from ${formatValue(last)} once. `}Long division agrees:{' '}
          {formatValue(product)} mod {n} ={' '}
          <b data-tone="result">{formatValue(product % modulus)}</b>.
        </p>
      )}
    </Figure>
  );
}
