import type { ReactNode } from 'react';
import type { ProductIndex } from '../../../../core/schemes/threebears/model/algorithm1';
import { formatAmount } from '../../../../core/schemes/threebears/views/triple-mac/notation';

const TOKEN = /(_\{[^}]*\}|\^\{[^}]*\}|\bZ[012]\b|\b[ABRabr]_\{[^}]*\})/;

export const PRODUCTS: Readonly<Record<ProductIndex, string>> = {
  0: 'a_{H}·b_{L}',
  1: '(a_{L} + a_{H})·b_{H}',
  2: 'a_{L}·(b_{L} − b_{H})',
};

function token(text: string, key: number): ReactNode {
  if (key % 2 === 0) return text;
  if (text.startsWith('_')) return <sub key={key}>{text.slice(2, -1)}</sub>;
  if (text.startsWith('^')) return <sup key={key}>{text.slice(2, -1)}</sup>;
  const isAccumulator = text.startsWith('Z');
  const name = isAccumulator ? text : text[0];
  return (
    <span key={key} className="tm-name" data-tone={name.toLowerCase()}>
      {name}
      {!isAccumulator && <sub>{text.slice(3, -1)}</sub>}
    </span>
  );
}

/** Text with `_{…}` and `^{…}`, in which the accumulators and operands take their colours. */
export function Maths({ children }: { readonly children: string }): ReactNode {
  return <span className="tm-maths">{children.split(TOKEN).map(token)}</span>;
}

/** A value that may not have been reached yet. */
export function Amount({ value }: { readonly value: bigint | undefined }): ReactNode {
  return value === undefined ? (
    <span className="muted">…</span>
  ) : (
    <Maths>{formatAmount(value)}</Maths>
  );
}
