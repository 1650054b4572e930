import { useMemo, useState, type KeyboardEvent, type ReactNode } from 'react';
import { MESSAGE_BITS, WORD_BITS } from '../../core/schemes/threebears/model/melas';
import { LabHost } from '../../core/analysis/noise/lab-host';
import {
  decodeWithFlips,
  describeDecoding,
  MAX_PLAYGROUND_FLIPS,
  syndromeOfBit,
  type Decoding,
} from '../../core/analysis/noise/melas-playground';
import { clamp } from '../../core/base/numbers';
import { listBits } from '../../core/schemes/threebears/views/protocol/code-word-sentence';
import { FieldError } from '../parts/FieldError';
import { Term } from '../parts/Hint';
import { Problem } from '../parts/Problem';
import { toggled } from '../parts/toggled';
import { useJob } from '../parts/useJob';
import { View } from '../present/View';
import { readPageAsset } from '../shell/page-assets';
import { NoiseField } from './NoiseField';
import './melas.css';
import { parseWordFlips } from './noise-link';
import './noise.css';

interface MelasPlaygroundProps {
  readonly seed: string;
  readonly flips: readonly number[];
  readonly onChange: (flips: readonly number[]) => void;
}

const COLUMNS = 32;
const CHECK_BITS = WORD_BITS - MESSAGE_BITS;
const MOVES: Partial<Record<string, number>> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  ArrowUp: -COLUMNS,
  ArrowDown: COLUMNS,
};
const EXAMPLES: Record<string, readonly number[]> = {
  None: [],
  One: [40],
  Two: [40, 200],
  Three: [40, 110, 200],
  'Three that pass for two': [40, 127, 200],
};

function WordButtons({
  decoding,
  onFlip,
}: {
  readonly decoding: Decoding;
  readonly onFlip: (bit: number) => void;
}): ReactNode {
  const { received, flips, located } = decoding;
  const [focused, setFocused] = useState(0);
  const move = (event: KeyboardEvent<HTMLElement>): void => {
    const step = MOVES[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const next = clamp(focused + step, 0, WORD_BITS - 1);
    event.currentTarget.querySelectorAll('button')[next].focus();
  };
  return (
    <div className="melas-word mono" role="toolbar" aria-label="The code word" onKeyDown={move}>
      {Array.from({ length: WORD_BITS }, (_, bit) => [
        bit % COLUMNS === 0 && <small key={`row ${bit}`}>{bit}</small>,
        <button
          key={bit}
          aria-label={`Bit ${bit}`}
          aria-pressed={flips.includes(bit)}
          data-located={located?.includes(bit) || undefined}
          tabIndex={bit === focused ? 0 : -1}
          onFocus={() => setFocused(bit)}
          onClick={() => onFlip(bit)}
        >
          {String((received >> BigInt(bit)) & 1n)}
        </button>,
      ])}
      <small className="melas-check-label">← {CHECK_BITS} check bits</small>
    </div>
  );
}

function SyndromeSum({ flips, syndrome }: Decoding): ReactNode {
  const binary = (value: number): string =>
    value
      .toString(2)
      .padStart(CHECK_BITS, '0')
      .replace(/(.{6})(?=.)/g, '$1 ');
  return (
    <table className="melas-sum">
      <tbody>
        {flips.map((bit, i) => (
          <tr key={bit}>
            <th scope="row">Bit {bit} gives</th>
            <td className="mono">
              {i > 0 && '⊕ '}
              {binary(syndromeOfBit(bit))}
            </td>
          </tr>
        ))}
        <tr>
          <th scope="row">
            <Term of="syndrome">Syndrome</Term>
          </th>
          <td className="mono">{binary(syndrome)}</td>
        </tr>
      </tbody>
    </table>
  );
}

const loadLabHost = (): Promise<LabHost> => LabHost.load(readPageAsset);

export function MelasPlayground({ seed, flips, onChange }: MelasPlaygroundProps): ReactNode {
  const loading = useJob(loadLabHost);
  const host = loading.value;
  const decoding = useMemo(() => host && decodeWithFlips(host, seed, flips), [host, seed, flips]);
  const [refused, setRefused] = useState(false);
  if (loading.error) return <Problem onRetry={loading.restart}>{loading.error}</Problem>;
  if (!decoding) return null;

  const full = flips.length >= MAX_PLAYGROUND_FLIPS;
  const flip = (bit: number): void => {
    setRefused(full && !flips.includes(bit));
    if (!full || flips.includes(bit)) onChange(toggled(flips, bit));
  };
  const { inverted, leftWrong, agrees } = decoding;
  return (
    <View id="melas" title="The Melas code" className="noise-columns">
      <section className="card stack">
        <div className="row">
          <h2>
            Flip bits of a <Term of="melas">Melas</Term> code word
          </h2>
          <p className="muted small push melas-key">
            <i className="swatch" data-flipped /> flipped <i className="swatch" data-located />{' '}
            located
          </p>
        </div>
        <WordButtons decoding={decoding} onFlip={flip} />
        <FieldError
          error={
            refused && full ? `At most ${MAX_PLAYGROUND_FLIPS} bits can be flipped.` : undefined
          }
        />
        <div className="row">
          {Object.entries(EXAMPLES).map(([label, bits]) => (
            <button
              key={label}
              className="button"
              aria-pressed={bits.join() === flips.join()}
              onClick={() => onChange(bits)}
            >
              {label}
            </button>
          ))}
          <NoiseField
            name="Flipped bits"
            characters={11}
            value={flips}
            parse={parseWordFlips}
            format={(bits) => bits.join(', ')}
            onChange={onChange}
          />
        </div>
      </section>
      <section className="card stack" aria-live="polite">
        <h2 className={leftWrong.length === 0 ? 'good' : 'bad'}>
          {leftWrong.length === 0 ? '✓ The message is right' : '✗ The message is wrong'}
        </h2>
        <SyndromeSum {...decoding} />
        <p>{describeDecoding(decoding)}</p>
        <p className="muted small" data-testid="firmware-decoder">
          The firmware's C, run just now, inverted{' '}
          {inverted.length > 0 ? listBits(inverted) : 'nothing'}.
          {agrees !== undefined && ` A search of every pair ${agrees ? 'agrees' : 'disagrees'}.`}
        </p>
      </section>
    </View>
  );
}
