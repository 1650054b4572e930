/** The timing attack on the example's two comparisons, run on the simulated chip. */
import { useCallback, useState, type ReactNode } from 'react';
import { equalBytes, toHex } from '../../core/base/bytes';
import { formatByte, formatCount, hexDigits, plural } from '../../core/base/format';
import { countUp } from '../../core/base/numbers';
import { seededContents } from '../../core/run/arguments';
import {
  BYTE_VALUES,
  bytesFound,
  secretFromText,
  type Attack,
  type Round,
} from '../../core/teaching/timing-attack';
import { LEAKY_SUBJECT } from '../../ui/checks/example';
import type { RunPlan } from '../../ui/lessons/run-store';
import { Field } from '../../ui/parts/Field';
import { Problem } from '../../ui/parts/Problem';
import { percent } from '../../ui/parts/shares';
import { useJob, type JobWork } from '../../ui/parts/useJob';
import { Tick } from '../../ui/step/Agreement';
import './attack.css';
import { TAG_BYTES } from './Comparison';
import { Figure } from './Figure';

export interface Attacked extends Attack {
  /** The function that was attacked. */
  readonly name: string;
  readonly secret: Uint8Array;
  readonly running?: boolean;
}

function attacking(name: string, secret: Uint8Array): JobWork<Attacked> {
  return async (job, show) => {
    const onProgress = (soFar: Attack): void => show({ ...soFar, name, secret, running: true });
    const args = [LEAKY_SUBJECT, name, secret] as const;
    return { ...(await job.run('attacks', 'byTiming', [...args], { onProgress })), name, secret };
  };
}

/** On the seed's secret. */
export function attack(name: string): RunPlan<Attacked> {
  return {
    start: ({ job, seed }) =>
      attacking(name, seededContents(seed, 0, TAG_BYTES))(job, () => {}) as Promise<Attacked>,
  };
}

export function lastRound({ rounds }: Attack): Round {
  return rounds[TAG_BYTES - 1];
}

function describeRound({ cycles, usualCycles, found }: Round): string {
  const usual = cycles.filter((taken) => taken === usualCycles).length;
  return found === undefined
    ? `${usual} of ${BYTE_VALUES} values took ${usualCycles} cycles. No one value stands out.`
    : `${usual} values took ${usualCycles} cycles, and ${formatByte(found)} took ${cycles[found]}.`;
}

/** The scale is the same for every byte, and starts a little under the usual time. */
const [CYCLES_BELOW, CYCLES_SHOWN] = [4, 16];

function RoundChart({ of: round }: { readonly of: Round }): ReactNode {
  const { cycles, usualCycles, found } = round;
  const floor = usualCycles - CYCLES_BELOW;
  const span = Math.max(CYCLES_SHOWN, Math.max(...cycles) - floor);
  return (
    <div className="attack-chart small muted">
      <div>
        {[...new Set(cycles)].map((taken) => (
          <span key={taken} style={{ bottom: percent(taken - floor, span) }}>
            {taken} cycles
          </span>
        ))}
      </div>
      <svg
        viewBox={`0 0 ${BYTE_VALUES} ${span}`}
        preserveAspectRatio="none"
        role="img"
        aria-label={describeRound(round)}
      >
        {cycles.map((taken, value) => (
          <rect
            key={value}
            x={value}
            y={span - (taken - floor)}
            width={value === found ? 1 : 0.7}
            height={Math.max(0, taken - floor)}
            data-found={value === found}
          >
            <title>{`${formatByte(value)}: ${taken} cycles`}</title>
          </rect>
        ))}
      </svg>
      <p>
        <span>{formatByte(0)}</span> the value tried <span>{formatByte(BYTE_VALUES - 1)}</span>
      </p>
    </div>
  );
}

interface AttackViewProps {
  readonly of: Attacked;
  /** The byte whose chart it opens on. */
  readonly from?: number;
  readonly children?: ReactNode;
}

export function AttackView({ of, from = 0, children }: AttackViewProps): ReactNode {
  const { name, rounds, secret, tries, running } = of;
  const [picked, setPicked] = useState(from);
  const place = running ? rounds.length - 1 : Math.min(picked, rounds.length - 1);
  const found = bytesFound(of);
  const stolen = equalBytes(found, secret);
  return (
    <Figure
      caption={`Each try was one call of ${name} on the simulated chip, just now. Bytes are in hexadecimal. The chart does not start at zero.`}
    >
      <div className="lesson-attack">
        {children}
        <ol className="bare attack-bytes mono" aria-label="The bytes that Eve found">
          {countUp(TAG_BYTES).map((i) => (
            <li key={i}>
              <button
                className="button"
                disabled={i >= rounds.length}
                aria-pressed={i === place}
                title={`Byte ${i + 1}`}
                onClick={() => setPicked(i)}
              >
                {i < found.length ? hexDigits(found[i], 2) : '??'}
              </button>
            </li>
          ))}
        </ol>
        {place >= 0 && (
          <>
            <p>
              <b>Byte {place + 1}:</b> {describeRound(rounds[place])}
            </p>
            <RoundChart of={rounds[place]} />
          </>
        )}
        <p role="status" aria-busy={running}>
          {running ? (
            `${formatCount(tries)} tries so far…`
          ) : (
            <>
              <Tick holds={!stolen}>
                Eve found {plural(found.length, 'byte')} of {TAG_BYTES} in {formatCount(tries)}{' '}
                tries
              </Tick>
              <br />
              The chip’s secret was <code>{toHex(secret)}</code>
            </>
          )}
        </p>
      </div>
    </Figure>
  );
}

function requireFitting(text: string): string {
  secretFromText(text, TAG_BYTES);
  return text;
}

/** The seed's attack, until the reader types a secret. */
export function TypedAttack({ of: seeded }: { readonly of: Attacked }): ReactNode {
  const [text, setText] = useState('');
  const { name } = seeded;
  const work = useCallback<JobWork<Attacked>>(
    (job, show) => attacking(name, secretFromText(text, TAG_BYTES))(job, show),
    [name, text],
  );
  const typed = useJob(text === '' ? undefined : work);
  if (typed.error) return <Problem onRetry={typed.restart}>{typed.error}</Problem>;
  const untried = { ...seeded, rounds: [], tries: 0, running: true };
  const shown = text === '' ? seeded : (typed.value ?? untried);
  const read = new TextDecoder().decode(bytesFound(shown)).replaceAll('\0', '');
  return (
    <AttackView of={shown}>
      <div className="row">
        <Field
          name="Your own secret"
          label="Your own secret"
          placeholder="Type, then Enter"
          value={text}
          parse={requireFitting}
          onChange={setText}
        />
        {text !== '' && read !== '' && (
          <span>
            Eve reads <b className="mono">{read}</b>
          </span>
        )}
      </div>
    </AttackView>
  );
}
