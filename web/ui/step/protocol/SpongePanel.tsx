import type { CSSProperties, ReactNode } from 'react';
import { toHex } from '../../../core/base/bytes';
import { formatAddress, hexDigits } from '../../../core/base/format';
import { ROUNDS } from '../../../core/schemes/keccak/model';
import type { Sponge } from '../../../core/schemes/protocol/data';
import { Term } from '../../parts/Hint';
import './grids.css';
import { Panel } from './parts';

const COLUMNS = 17;

const REARRANGED =
  'The bytes are shown as they lie in SRAM. While this Keccak permutes, it keeps the state in a form of its own, and it may leave the bytes that nothing will read in that form.';

interface SpongePanelProps {
  readonly sponge: Sponge;
  readonly large?: boolean;
  readonly action?: ReactNode;
}

export function SpongePanel({ sponge, large, action }: SpongePanelProps): ReactNode {
  const { making, hash, rate, mode, state, position, round, address } = sponge;
  const { absorbed, squeezed, permutations, rearranged } = sponge;
  const grid = (label: string, from: number, to: number): ReactNode => (
    <div
      className="sponge-bytes mono"
      style={{ '--rows': Math.ceil((to - from) / COLUMNS) } as CSSProperties}
      role="img"
      aria-label={`${label}: ${toHex(state.subarray(from, to))}`}
    >
      {Array.from(state.subarray(from, to), (byte, i) => (
        <span
          key={i}
          data-used={from + i < position || undefined}
          data-latest={from + i === position - 1 || undefined}
        >
          {hexDigits(byte, 2)}
        </span>
      ))}
    </div>
  );
  const activity = (on: boolean, text: ReactNode): ReactNode => (
    <li aria-current={on ? 'step' : undefined}>{text}</li>
  );
  return (
    <Panel
      className={large ? 'sponge large' : 'sponge'}
      title={
        <>
          <Term of="sponge">Sponge</Term> for {large && 'the '}
          {making}
        </>
      }
      action={action ?? <span className="muted">SRAM from {formatAddress(address)}</span>}
    >
      <ul className="bare activities figure">
        {activity(
          mode === 'absorbing' || mode === 'padding',
          `Absorb ${absorbed.done}/${absorbed.total}`,
        )}
        {activity(
          mode === 'permuting',
          <>
            <Term of="permutation">Permute</Term> {permutations.done}/{permutations.total}
          </>,
        )}
        {activity(mode === 'squeezing', `Squeeze ${squeezed.done}/${squeezed.total}`)}
      </ul>
      <div className="sponge-state" data-mode={mode}>
        <p className="spread figure">
          <Term of="rate">
            Rate of {hash}, {rate} bytes
          </Term>
          <span data-testid="sponge-position">
            {round !== undefined ? (
              <>
                round {round + 1} of {ROUNDS}{' '}
                <progress max={ROUNDS} value={round + 1} aria-hidden />
              </>
            ) : mode === 'loading' ? (
              'starting'
            ) : (
              `position ${position}`
            )}
          </span>
        </p>
        {grid('Rate', 0, rate)}
        <p className="spread">
          <Term of="capacity">Capacity, {state.length - rate} bytes</Term>
          {rearranged && <Term means={REARRANGED}>as in SRAM</Term>}
        </p>
        {grid('Capacity', rate, state.length)}
      </div>
    </Panel>
  );
}
