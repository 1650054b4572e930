import type { ReactNode } from 'react';
import { hexDigits } from '../../../../core/base/format';
import type {
  ByteSum,
  CarryChain,
  TripleMacData,
} from '../../../../core/schemes/threebears/views/triple-mac/data';
import type { ViewProps } from '../../view-props';
import './byte-products.css';

function timing(cycle: number, position: number): 'done' | 'next' | 'later' {
  return cycle < position ? 'done' : cycle === position ? 'next' : 'later';
}

function chainTitle({ adds, subtracts }: CarryChain): string {
  if (adds === 'top-bytes') return 'Adding the 4 bytes set aside';
  if (adds === 'correction')
    return subtracts ? 'Allowing for the sign' : 'Allowing for the 33rd bit';
  return `Adding products ${adds.map((index) => index + 1).join(' and ')}`;
}

interface ChainProps {
  readonly chain: CarryChain;
  readonly position: number;
}

/** One chain of additions, set out as on paper. */
function ChainSum({ chain, position }: ChainProps): ReactNode {
  const sums = chain.sums.toReversed();
  const row = (label: string, text: (sum: ByteSum) => string, isOutput = false): ReactNode => (
    <tr>
      <th scope="row">{label}</th>
      {sums.map((sum) => (
        <td key={sum.cycle} data-timing={timing(sum.cycle, position)} data-output={isOutput}>
          {text(sum)}
        </td>
      ))}
    </tr>
  );
  return (
    <table className="tm-chain quiet-headings">
      <caption>{chainTitle(chain)}</caption>
      <thead>
        <tr>
          <td />
          {sums.map(({ register }) => (
            <th key={register} scope="col">
              r{register}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {row('held', (sum) => hexDigits(sum.before, 2))}
        {row(chain.subtracts ? '−' : '+', (sum) => hexDigits(sum.operand, 2))}
        {row(chain.subtracts ? 'borrow' : 'carry', (sum) =>
          sum === chain.sums[0] ? '' : `${sum.carryIn}`,
        )}
        {row('=', (sum) => hexDigits(sum.after, 2), true)}
      </tbody>
    </table>
  );
}

function ProductGrid({ data, onSeek }: ViewProps<TripleMacData>): ReactNode {
  const { products = [], rowOperand } = data.byteLevel ?? {};
  const rows = [...new Set(products.map(({ row }) => row))].map((row) =>
    products.filter((product) => product.row === row).sort((x, y) => y.column - x.column),
  );
  return (
    <table className="tm-byte-grid">
      <caption>{products.length} MULs, numbered as they run</caption>
      <thead>
        <tr data-tone={rowOperand === 'a' ? 'b' : 'a'}>
          <td>×</td>
          {rows[0]?.map(({ cycle, columnByte }) => (
            <th key={cycle} scope="col" className="tm-name">
              {hexDigits(columnByte, 2)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody data-tone={rowOperand}>
        {rows.map((row) => (
          <tr key={row[0].row}>
            <th scope="row" className="tm-name">
              {hexDigits(row[0].rowByte, 2)}
            </th>
            {row.map((product) => (
              <td key={product.column}>
                <button
                  data-timing={timing(product.cycle, data.position)}
                  aria-current={product.cycle === data.position || undefined}
                  title="Go to this MUL"
                  onClick={() => onSeek(product.cycle)}
                >
                  <small>{products.indexOf(product) + 1}</small> {hexDigits(product.product, 4)}
                </button>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** One level down: the chip multiplies only bytes. */
export function ByteProductsPanel({ data, onSeek }: ViewProps<TripleMacData>): ReactNode {
  const { byteLevel, position } = data;
  const chain =
    byteLevel?.chains.find(({ sums }) => sums.some(({ cycle }) => cycle >= position)) ??
    byteLevel?.chains.at(-1);
  if (!byteLevel || !chain) {
    return (
      <div className="tm-no-product">
        <p>
          The chip multiplies only bytes, so a word product takes 16 MUL instructions. None is under
          way at this moment.
        </p>
        <button className="button" onClick={() => onSeek(data.nearestWordProduct)}>
          Go to a word product
        </button>
      </div>
    );
  }
  return (
    <div className="tm-byte-level">
      <ProductGrid data={data} onSeek={onSeek} />
      <ChainSum chain={chain} position={position} />
      <p className="muted">
        MUL overwrites the carry flag, so a high product is made first and set aside. One chain of
        carries then adds two products.
      </p>
    </div>
  );
}
