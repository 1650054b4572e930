import type { ReactNode } from 'react';
import { toHex } from '../../../../core/base/bytes';
import { formatAddress, hexDigits } from '../../../../core/base/format';
import type { Sponge } from '../../../../core/schemes/threebears/views/protocol/data';
import {
  KECCAK_ROUNDS,
  RATE_BYTES,
} from '../../../../core/schemes/threebears/views/protocol/sponge';
import { Term } from '../../../parts/Hint';
import './grids.css';
import { Panel } from './parts';

interface SpongePanelProps {
  readonly sponge: Sponge;
  readonly large?: boolean;
  readonly action?: ReactNode;
}

export function SpongePanel({ sponge, large, action }: SpongePanelProps): ReactNode {
  const { making, mode, state, position, round, address, absorbed, squeezed, permutations } =
    sponge;
  const grid = (label: string, from: number, to: number): ReactNode => (
    <div
      className="sponge-bytes mono"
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
          <Term of="rate">Rate, {RATE_BYTES} bytes</Term>
          <span data-testid="sponge-position">
            {round !== undefined ? (
              <>
                round {round + 1} of {KECCAK_ROUNDS}{' '}
                <progress max={KECCAK_ROUNDS} value={round + 1} aria-hidden />
              </>
            ) : mode === 'loading' ? (
              'loading the starting state'
            ) : (
              `position ${position}`
            )}
          </span>
        </p>
        {grid('Rate', 0, RATE_BYTES)}
        <p className="spread">
          <Term of="capacity">Capacity, {state.length - RATE_BYTES} bytes</Term>
        </p>
        {grid('Capacity', RATE_BYTES, state.length)}
      </div>
    </Panel>
  );
}
