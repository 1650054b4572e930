import type { ReactNode } from 'react';
import { plural, withMinus } from '../../../../core/base/format';
import { LINE, loopOnLine } from '../../../../core/schemes/threebears/model/algorithm1';
import { clamp } from '../../../../core/base/numbers';
import type { TripleMacData } from '../../../../core/schemes/threebears/views/triple-mac/data';
import { Term } from '../../../parts/Hint';
import { percent } from '../../../parts/shares';
import type { ViewProps } from '../../view-props';
import { Maths, PRODUCTS } from './Maths';

/** Long multiplication: word j times word k sits in row k and column j + k, above that word of r. */
export function ProductRhombus({ data, onSeek }: ViewProps<TripleMacData>): ReactNode {
  const { rhombus, step, shape } = data;
  const { product, cells, columnStarts } = rhombus;
  const l = shape.halfWords;
  const inColumn = step.line >= LINE.column && step.line < LINE.reduction;
  const current = inColumn ? step.i : step.line < LINE.column ? -1 : l;
  const [lowTarget, wrappedTarget] = [product, (product + 1) % 3];
  const x = (column: number): string => percent(2 * l - 1 - column, 2 * l);
  const y = (row: number): string => percent(row, l);
  const width = `${100 / (2 * l)}%`;
  const { term } = step;

  const columns = Array.from({ length: 2 * l - 1 }, (_, column) => {
    const i = column % l;
    const [top, bottom] = [Math.max(0, column - l + 1), Math.min(column, l - 1)];
    const rows = Array.from({ length: bottom - top + 1 }, (_, n) => top + n);
    return (
      <g
        key={column}
        className="tm-column"
        data-tone={`z${column < l ? lowTarget : wrappedTarget}`}
        data-column={column}
        data-state={i === current ? 'current' : i < current ? 'done' : 'waiting'}
        onClick={() => onSeek(columnStarts[i])}
      >
        {cells ? (
          rows.map((k) => (
            <svg key={k} x={x(column)} y={y(k)} width={width} height={y(1)}>
              <rect width="100%" height="100%" />
              <text x="50%" y="50%">
                {withMinus(cells[k][column - k])}
              </text>
            </svg>
          ))
        ) : (
          <rect x={x(column)} y={y(top)} width={width} height={y(rows.length)} />
        )}
      </g>
    );
  });

  return (
    <figure className="tm-rhombus">
      <figcaption>
        <span className="muted">Product {product + 1} of 3: </span>
        <Maths>{PRODUCTS[product]}</Maths>
        <span className="muted">, word by word</span>
      </figcaption>
      <div className="tm-rhombus-plot drawn-over centred-labels">
        <svg role="img" aria-label={`The ${l * l} word products, in ${2 * l - 1} columns`}>
          {columns}
          {term && (
            <rect
              className="tm-cell"
              x={x(term.j + term.k)}
              y={y(term.k)}
              width={width}
              height={y(1)}
            />
          )}
        </svg>
        {inColumn && current < l - 1 && (
          <p data-active={loopOnLine(step.line)?.wrapped === true}>
            Column {current + l}{' '}
            <Term means="The upper columns of a product lie past λ, so they belong to the next part up. Each is summed together with the lower column that it lands on, shifted by one byte (in the toy, one digit) because λ is that much short of a whole number of words.">
              wraps
            </Term>
            <br />
            <Maths>{`× ${shape.byte} → Z${wrappedTarget}`}</Maths>
          </p>
        )}
        {!inColumn && (
          <p className="muted">
            {plural(l * l, 'word product')}.
            <br />
            Click a <Term of="column">column</Term>.
          </p>
        )}
        {inColumn && (
          <p className="tm-column-label" data-active={loopOnLine(step.line)?.wrapped === false}>
            <Term of="column">Column</Term> {current}
            <br />
            <Maths>{`→ Z${lowTarget}`}</Maths>
          </p>
        )}
        <input
          className="visually-hidden"
          type="range"
          aria-label="Go to a column"
          max={l - 1}
          value={clamp(current, 0, l - 1)}
          onChange={(event) => onSeek(columnStarts[event.target.valueAsNumber])}
        />
      </div>
    </figure>
  );
}
