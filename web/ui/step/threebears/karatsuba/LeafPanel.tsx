import type { ReactNode } from 'react';
import { hexDigits } from '../../../../core/base/format';
import { countUp } from '../../../../core/base/numbers';
import type { LeafFocus } from '../../../../core/schemes/threebears/views/karatsuba/data';
import { formatWords } from '../../../../core/schemes/threebears/views/karatsuba/notation';
import { Term } from '../../../parts/Hint';
import { Formula, ProductVerdict, Value } from './Notation';

const CELL = { width: 14, height: 9 };
const RESULT_GAP = 5;

/** Long multiplication as on paper: a row for each word of a, and the lowest column on the right. */
function Rhombus({ words, scan, z }: LeafFocus): ReactNode {
  const step = scan?.step;
  const column = z === undefined ? (step?.column ?? -1) : 2 * words;
  const row = step?.kind === 'word-product' ? step.j : words;
  const progressOf = (ownColumn: number, j: number): string => {
    if (ownColumn !== column) return ownColumn < column ? 'done' : 'pending';
    return j < row ? 'done' : j === row ? 'active' : 'pending';
  };
  const cell = (ownColumn: number, j: number): ReactNode => (
    <rect
      key={`${ownColumn} ${j}`}
      x={(2 * words - 1 - ownColumn) * CELL.width + 1}
      y={j * CELL.height + 1 + (j === words ? RESULT_GAP : 0)}
      width={CELL.width - 2}
      height={CELL.height - 2}
      className={j === words ? 'k-result-word' : undefined}
      data-progress={progressOf(ownColumn, j)}
    />
  );
  const height = (words + 1) * CELL.height + RESULT_GAP;
  return (
    <svg
      className="k-rhombus"
      viewBox={`0 0 ${2 * words * CELL.width} ${height}`}
      role="img"
      aria-label={`${words} rows of ${words} word products, of which ${scan?.products ?? 0} are started, above the ${2 * words} words of z`}
    >
      {step && z === undefined && (
        <rect
          className="k-column"
          x={(2 * words - 1 - column) * CELL.width - 1}
          width={CELL.width + 2}
          height={height}
        />
      )}
      {countUp(words).map((j) => countUp(words).map((k) => cell(j + k, j)))}
      {countUp(2 * words).map((word) => cell(word, words))}
      <text y={CELL.height + 2}>
        A row for each
        <tspan x={0} dy="1.2em">
          word of a
        </tspan>
      </text>
      <text x={2 * words * CELL.width} y={words * CELL.height} textAnchor="end">
        words of z ↓
      </text>
    </svg>
  );
}

const asWord = (value: bigint): string => formatWords(value);
const asSum = (value: bigint): string => `0x${hexDigits(value, 17)}`;

function Working({ scan, outcome, operands, z, isTrueProduct }: LeafFocus): ReactNode {
  if (!scan || z !== undefined) {
    return (
      <div className="k-sum">
        <Formula>a</Formula>
        <Value of={operands?.[0]} owner="a" />
        <Formula>× b</Formula>
        <Value of={operands?.[1]} owner="b" />
        <span>= z</span>
        <Value of={z} owner="product" />
        <ProductVerdict holds={isTrueProduct} />
      </div>
    );
  }
  const { step } = scan;
  const accumulator = <Term of="accumulator">accumulator</Term>;
  return step.kind === 'column' ? (
    <div className="k-sum">
      <span>{accumulator}, column summed</span>
      <Value of={step.acc} format={asSum} />
      <span>stored as word {step.column} of z</span>
      <Value of={outcome[0]} owner="product" format={asWord} />
      <span>carried to the next column</span>
      <Value of={outcome[1]} format={asWord} />
    </div>
  ) : (
    <div className="k-sum">
      <Formula>{`word ${step.j} of a`}</Formula>
      <Value of={step.aWord} owner="a" format={asWord} />
      <Formula>{`× word ${step.k} of b`}</Formula>
      <Value of={step.bWord} owner="b" format={asWord} />
      <span>
        = <Term of="wordProduct">word product</Term>
      </span>
      <Value of={outcome[0]} format={(value) => formatWords(value, 2)} />
      <span>+ {accumulator} so far</span>
      <Value of={step.acc} format={asSum} />
      <span>= accumulator next</span>
      <Value of={outcome[1]} owner="product" format={asSum} />
    </div>
  );
}

export function LeafPanel({ focus }: { readonly focus: LeafFocus }): ReactNode {
  const { words, scan, z } = focus;
  const scanning = scan && z === undefined;
  return (
    <div className="k-parts k-leaf">
      <div className="k-part column">
        <h3>
          A <Term of="leaf">leaf</Term>: {words} × {words} = {words ** 2} word products, summed by
          column into z
        </h3>
        <Rhombus {...focus} />
      </div>
      <div className="k-part column" aria-current="step">
        <h3 className="figure">
          {scanning
            ? `Column ${scan.step.column}, word product ${scan.products} of ${words ** 2}`
            : `Operands of ${words} words`}
        </h3>
        <Working {...focus} />
      </div>
    </div>
  );
}
