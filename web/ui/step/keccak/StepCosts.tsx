import type { ReactNode } from 'react';
import { formatCount } from '../../../core/base/format';
import { LETTERS, STEPS, type Step } from '../../../core/schemes/keccak/model';
import type { Cost, KeccakData } from '../../../core/schemes/keccak/views/data';
import { Bar } from '../../parts/Bar';
import { Term } from '../../parts/Hint';

const DOES: Record<Cost['on'], ReactNode> = {
  theta: (
    <>
      adds two columns’ <Term of="parity">parities</Term>
    </>
  ),
  rho: 'rotates each lane',
  pi: 'moves the lanes about',
  chi: 'mixes each row, with an AND',
  iota: 'adds the round’s constant',
  moves: 'Moving the slices',
  other: 'Bookkeeping',
};

function isStep(on: Cost['on']): on is Step {
  return on in LETTERS;
}

/** A step that has no instructions of its own is counted with another. */
function sharedWith(step: Step, costs: readonly Cost[]): Cost | undefined {
  return costs.find(({ includes }) => includes.includes(step));
}

/** What each step does, and what it cost in this round. */
export function StepCosts({ data }: { readonly data: KeccakData }): ReactNode {
  const { costs, total, unknown } = data;
  const longest = Math.max(...costs.map(({ cycles }) => cycles));
  const rows = [...STEPS, ...costs.map(({ on }) => on).filter((on) => !isStep(on))];
  return (
    <>
      <table className="keccak-costs" data-testid="costs" aria-label="The steps and their cycles">
        <tbody>
          {rows.map((on) => {
            const cost = costs.find((each) => each.on === on);
            const shared = !cost && isStep(on) ? sharedWith(on, costs) : undefined;
            return (
              <tr key={on} aria-current={(cost ?? shared)?.running}>
                <th scope="row">
                  {isStep(on) && <b title={on}>{LETTERS[on]}</b>} {DOES[on]}
                  {on === 'rho' && data.slice && Boolean(cost?.memoryCycles) && ' as it is loaded'}
                  {cost && (
                    <Bar
                      values={[cost.cycles - cost.memoryCycles, cost.memoryCycles]}
                      whole={longest}
                    />
                  )}
                </th>
                <td className={cost ? 'figure' : 'muted'}>
                  {cost && formatCount(cost.cycles)}
                  {shared && (isStep(shared.on) ? `with ${LETTERS[shared.on]}` : 'in loads')}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {total && (
        <p className="figure">
          This round takes <strong>{formatCount(total.cycles)}</strong> cycles. Loads and stores{' '}
          {costs.length > 0 && '(striped) '}take {formatCount(total.memoryCycles)} of them.
        </p>
      )}
      {unknown && (
        <p className="muted" data-testid="unknown">
          {unknown}
        </p>
      )}
    </>
  );
}
