/** The way from four products of halves to tripleMAC's three accumulators, worked in small numbers. */
import type { ReactNode } from 'react';
import { toyResidue } from '../../core/schemes/threebears/model/toy-exchange';
import { formatValue } from '../../ui/lessons/values';
import { Maths, PRODUCTS } from '../../ui/step/threebears/triple-mac/Maths';
import { Figure, Table, type Worked } from './Figure';
import type { PaperMac } from './paper-mac';
import { factor } from './ToyExchange';

const maths = (text: string): ReactNode => <Maths>{text}</Maths>;

function captionOf({ lambda, modulus }: PaperMac): string {
  return `A small model, with λ = ${lambda} and N = ${modulus}. a and b follow from the seed.`;
}

function Sheet({ of, children }: { of: PaperMac; children: ReactNode }): ReactNode {
  const { a, b, aL, aH, bL, bH } = of;
  return (
    <Figure caption={captionOf(of)}>
      <p>
        {maths(`a = ${a}, so a_{L} = ${aL} and a_{H} = ${aH}`)}
        <br />
        {maths(`b = ${b}, so b_{L} = ${bL} and b_{H} = ${bH}`)}
      </p>
      {children}
    </Figure>
  );
}

/** Joins the halves, and compares the result with the star product by its definition. */
function Joined({ of, low, high }: { of: PaperMac; low: number; high: number }): ReactNode {
  const sum = low + high * of.lambda;
  return (
    <p>
      {formatValue(low)} + {high} × {of.lambda} = {sum}, which is{' '}
      <b data-tone="result">{toyResidue(sum)}</b> modulo {of.modulus}. Lesson 2’s way gives {of.a} ⋆{' '}
      {of.b} = {of.star}.
    </p>
  );
}

export function Star({ of, worked }: Worked<PaperMac>): ReactNode {
  const { a, b, lambda, modulus, product, star } = of;
  const times = (name: string, x: number, y: number): ReactNode[] => [
    name,
    `${x} × ${y} = ${formatValue(x * y)}`,
    toyResidue(x * y),
  ];
  return (
    <Figure caption={captionOf(of)}>
      <Table
        mark={1}
        head={['', 'Working', `Modulo ${modulus}`]}
        rows={[
          times('a·b', a, b),
          worked ? times('a ⋆ b', product, lambda - 1) : ['a ⋆ b', '?', '?'],
          ...(worked ? [times('Check: times λ gives a·b back', star, lambda)] : []),
        ]}
      />
    </Figure>
  );
}

/** Each product of halves with its working, and then what `worth` says of it. */
function fourRows({ aL, aH, bL, bH }: PaperMac, worth: readonly string[]): ReactNode[][] {
  const products = [
    ['a_{L}·b_{L}', aL, bL],
    ['a_{L}·b_{H}', aL, bH],
    ['a_{H}·b_{L}', aH, bL],
    ['a_{H}·b_{H}', aH, bH],
  ] as const;
  return products.map(([name, x, y], i) => [maths(name), `${x} × ${y} = ${x * y}`, worth[i]]);
}

export function FourProducts({ of, worked }: Worked<PaperMac>): ReactNode {
  const { a, b, aL, aH, bL, bH, lambda } = of;
  const sum = aL * bL + (aL * bH + aH * bL) * lambda + aH * bH * lambda ** 2;
  return (
    <Sheet of={of}>
      <Table
        head={['Product', 'Here', 'Worth']}
        rows={fourRows(of, ['1', 'λ', 'λ', worked ? 'λ²' : '?'])}
      />
      {worked && (
        <p>
          {a} × {b} = {aL * bL} + ({aL * bH} + {aH * bL}) × {lambda} + {aH * bH} × {lambda ** 2} ={' '}
          <b data-tone="result">{formatValue(sum)}</b>
        </p>
      )}
    </Sheet>
  );
}

export function DividedByLambda({ of }: Worked<PaperMac>): ReactNode {
  const { aL, aH, bL, bH, low, high } = of;
  return (
    <Sheet of={of}>
      <Table
        head={['Product', 'Here', 'Worth, after ÷ λ']}
        rows={fourRows(of, ['λ − 1', '1', '1', 'λ'])}
      />
      <p>
        low = {aL * bH} + {aH * bL} − {aL * bL} = <b>{formatValue(low)}</b>, and high = {aL * bL} +{' '}
        {aH * bH} = <b>{high}</b>
      </p>
      <Joined {...{ of, low, high }} />
    </Sheet>
  );
}

export function ThreeProducts({ of, worked }: Worked<PaperMac>): ReactNode {
  const { aL, aH, bL, bH, p1, p2, p3 } = of;
  return (
    <Sheet of={of}>
      <Table
        head={['', 'Multiplied out', 'Here']}
        rows={[
          ['P1', maths(PRODUCTS[0]), `${aH} × ${bL} = ${p1}`],
          ['P2', maths('a_{L}·b_{H} + a_{H}·b_{H}'), `(${aL} + ${aH}) × ${bH} = ${p2}`],
          ['P3', maths('a_{L}·b_{L} − a_{L}·b_{H}'), `${aL} × (${bL} − ${bH}) = ${p3}`],
          [
            'low = P1 − P3',
            maths('a_{H}·b_{L} − a_{L}·b_{L} + a_{L}·b_{H}'),
            `${p1} − ${p3} = ${formatValue(p1 - p3)}`,
          ],
          worked
            ? ['high = P2 + P3', maths('a_{H}·b_{H} + a_{L}·b_{L}'), `${p2} + ${p3} = ${p2 + p3}`]
            : ['high', '?', '?'],
        ]}
      />
    </Sheet>
  );
}

export function WhereProductsGo(): ReactNode {
  return (
    <Figure caption="Add up each of the last two columns, and you get the low and high of the last step.">
      <Table
        mark={3}
        head={['Accumulator', 'Holds', 'To the low half', 'To the high half']}
        rows={[
          [maths('Z0, worth 1'), 'P1 − 2·P3', 'P1 − 2·P3', ''],
          [maths('Z1, worth λ'), 'P2', '', 'P2'],
          [maths('Z2, worth λ²'), 'P3', 'P3', 'P3'],
          ['Together', '', 'P1 − P3', 'P2 + P3'],
        ]}
      />
    </Figure>
  );
}

export function ThreeSums({ of, worked }: Worked<PaperMac>): ReactNode {
  const { p1, p3, z } = of;
  const [low, high] = [z[0] + z[2], z[1] + z[2]];
  const half = (name: string, from: 0 | 1, value: number): ReactNode[] =>
    worked
      ? [name, maths(`Z${from} + Z2 = ${factor(z[from])} + ${z[2]}`), value]
      : [name, '?', '?'];
  return (
    <Sheet of={of}>
      <Table
        rows={[
          [maths('Z0'), `P1 − 2·P3 = ${p1} − 2 × ${p3}`, z[0]],
          [maths('Z1'), 'P2', z[1]],
          [maths('Z2'), 'P3', z[2]],
          half('Low half', 0, low),
          half('High half', 1, high),
        ]}
      />
      {worked && <Joined {...{ of, low, high }} />}
    </Sheet>
  );
}
