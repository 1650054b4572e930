import type { ReactNode } from 'react';
import { formatAddress, withMinus } from '../../../../core/base/format';
import { countUp } from '../../../../core/base/numbers';
import type { NttData } from '../../../../core/schemes/ml-kem/views/ntt/data';

const COLUMNS = countUp(16);

/** The 256 coefficients as SRAM holds them now. */
export function Numbers({ data }: { readonly data: NttData }): ReactNode {
  const { live, butterfly, layers, transforms, current } = data;
  const owners = { [butterfly.aIndex]: 'a', [butterfly.bIndex]: 'b' };
  const { output } = layers[butterfly.layer];
  return (
    <div
      className="ntt-numbers column quiet-headings"
      role="group"
      aria-label="The coefficients in SRAM"
      tabIndex={0}
    >
      <table>
        <thead>
          <tr>
            <td />
            {COLUMNS.map((column) => (
              <th key={column} scope="col">
                +{column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {COLUMNS.map((row) => (
            <tr key={row}>
              <th scope="row">f[{16 * row}]</th>
              {COLUMNS.map((column) => 16 * row + column).map((i) => (
                <td key={i} data-tone={owners[i]} data-stored={output[i] !== undefined}>
                  {withMinus(live[i])}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p className="muted">
        f in SRAM from {formatAddress(transforms[current].address)}. Layer {butterfly.layer + 1} has
        stored the shaded ones, and a and b are boxed.
      </p>
    </div>
  );
}
