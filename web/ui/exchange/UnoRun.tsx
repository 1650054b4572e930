import { useCallback, type ReactNode } from 'react';
import { BAUD, type Stage } from '../../../firmware/library/extras/protocol.js';
import { equalBytes, toHex } from '../../core/base/bytes';
import { formatChipTime, formatCount } from '../../core/base/format';
import { sum } from '../../core/base/numbers';
import type { Burst, StageRecord, Use } from '../../core/run/serial-line';
import type { UnoExchange } from '../../core/schemes/ml-kem/uno';
import { CodeDownload } from '../designs/CodeDownload';
import { Bar, type Fill } from '../parts/Bar';
import { Problem } from '../parts/Problem';
import { Line, Table } from '../parts/Table';
import { useJob, type JobWork } from '../parts/useJob';
import './uno.css';

const UNO_MHZ = 16;

const USES: readonly { use: Use; title: string; fill: Fill }[] = [
  { use: 'computing', title: 'Computing', fill: 'solid' },
  { use: 'line', title: 'Line', fill: 'striped' },
  { use: 'eeprom', title: 'EEPROM', fill: 'faint' },
];

const STAGES: Partial<Record<Stage, string>> = {
  greeting: 'The Uno starts, and renews its seed',
  'public key': 'It makes and sends a public key',
  capsule: 'It asks for the capsule, piece by piece',
  confirmation: 'It checks the capsule, and both compare hashes',
};

type Shown = Pick<UnoExchange, 'stages'> & { readonly result?: UnoExchange };

const time = (cycles: number): string => formatChipTime(cycles, UNO_MHZ).replace(' ', '\u00a0');

function cyclesOf(stages: readonly StageRecord[], uses = USES): number {
  return sum(stages.flatMap(({ cycles }) => uses.map(({ use }) => cycles[use])));
}

function bytesFrom(stages: readonly StageRecord[], sender: Burst['from']): string {
  const bursts = stages.flatMap(({ bursts }) => bursts).filter(({ from }) => from === sender);
  return formatCount(sum(bursts.map(({ bytes }) => bytes.length)));
}

function Times({ stages }: Pick<Shown, 'stages'>): ReactNode {
  const longest = Math.max(...stages.map((stage) => cyclesOf([stage])));
  const figures = (some: readonly StageRecord[]): string[] => [
    bytesFrom(some, 'board'),
    bytesFrom(some, 'pc'),
    ...USES.map((use) => cyclesOf(some, [use])).map((cycles) => (cycles > 0 ? time(cycles) : '–')),
    time(cyclesOf(some)),
  ];
  const uses = USES.map(({ title, fill }) => ({
    title: (
      <span className="uno-key">
        <Bar values={[1]} fills={[fill]} whole={1} />
        {title}
      </span>
    ),
  }));
  return (
    <Table
      label="The Uno’s bytes and time"
      className="uno-times"
      columns={['Step', 'Bytes out', 'Bytes in', ...uses, 'In all', '']}
    >
      {stages.map((record) => (
        <Line
          key={record.stage}
          cells={[
            STAGES[record.stage],
            ...figures([record]),
            <Bar
              values={USES.map(({ use }) => record.cycles[use])}
              fills={USES.map(({ fill }) => fill)}
              whole={longest}
            />,
          ]}
        />
      ))}
      <Line className="strong" cells={['From reset to secret', ...figures(stages), '']} />
    </Table>
  );
}

/** The protocol's words as words, and all else as hex. */
function spelled(bytes: readonly number[]): string {
  const text = String.fromCharCode(...bytes);
  if (/^(start|# [\w -]+\r\n)$/.test(text)) return `“${text.replace('\r\n', '\\r\\n')}”`;
  return toHex(Uint8Array.from(bytes)).replace(/..(?!$)/g, '$& ');
}

function Transcript({ stages }: Pick<Shown, 'stages'>): ReactNode {
  return (
    <Table
      label="Every byte on the line"
      className="uno-bytes small"
      columns={['At', { title: 'Way', words: true }, 'Bytes', { title: 'Contents', words: true }]}
      groups={Object.fromEntries(
        stages.map(({ stage, bursts }) => [
          STAGES[stage] ?? stage,
          bursts.map(({ from, cycle, bytes }, i) => (
            <Line
              key={i}
              cells={[
                time(cycle),
                from === 'board' ? 'Uno → PC' : 'Uno ← PC',
                formatCount(bytes.length),
                <code>{spelled(bytes)}</code>,
              ]}
            />
          )),
        ]),
      )}
    />
  );
}

function Outcome({ result }: { readonly result: UnoExchange }): ReactNode {
  const { boardSecret, hostSecret, staticRamBytes, stackBytes } = result;
  const same = equalBytes(boardSecret, hostSecret);
  return (
    <>
      <h3 className={same ? 'good' : 'bad'}>
        {same
          ? `✓ The Uno and the PC agree after ${time(cyclesOf(result.stages))}`
          : '✗ The Uno and the PC have different secrets'}
      </h3>
      <dl className="uno-secrets small">
        <dt className="muted">In the Uno’s RAM</dt>
        <dd className="mono">{toHex(boardSecret)}</dd>
        <dt className="muted">On the PC</dt>
        <dd className="mono">{toHex(hostSecret)}</dd>
      </dl>
      <p className="small">
        The whole sketch takes {formatCount(result.flashBytes)} bytes of flash, and{' '}
        {formatCount(staticRamBytes + stackBytes)} of the Uno’s {formatCount(result.sramBytes)}{' '}
        bytes of RAM: {formatCount(staticRamBytes)} static and {formatCount(stackBytes)} of stack.
        It asks for {formatCount(BAUD)} baud (bits a second), and its {UNO_MHZ} MHz clock gives{' '}
        {formatCount(Math.round((1e6 * UNO_MHZ) / result.bitCycles))}.
      </p>
    </>
  );
}

/** It is what a link or a click has just asked for, so it comes into view. */
function reveal(element: HTMLElement | null): void {
  element?.parentElement?.scrollIntoView();
}

export default function UnoRun({ seed }: { readonly seed: string }): ReactNode {
  const work = useCallback<JobWork<Shown>>(
    async (job, show) => {
      const result = await job.run('uno', 'exchange', [seed], {
        onProgress: (stages) => show({ stages }),
      });
      return { stages: result.stages, result };
    },
    [seed],
  );
  const { value, error, restart } = useJob(work);
  if (error) return <Problem onRetry={restart}>{error}</Problem>;
  const { stages = [], result } = value ?? {};
  return (
    <div className="stack uno" ref={reveal}>
      <div className="card stack">
        <div className="stack uno-outcome" role="status">
          {result ? <Outcome result={result} /> : <h3 className="muted">The Uno is running…</h3>}
        </div>
        <Times stages={stages} />
        <p className="muted small">
          Each moment counts once: for the EEPROM while that is being written, for the line while a
          byte is on it, and otherwise for computing. The PC is taken to answer at once, and the
          bootloader is left out.
        </p>
        <div className="row">
          <CodeDownload>Download MicroKem, with this sketch</CodeDownload>
          <span className="muted small">It has had no audit, and has run only in simulators.</span>
        </div>
      </div>
      <div className="card stack">
        <h3>Every byte on the line</h3>
        <p className="muted small">
          From the Uno, <code>3e</code> means “here are bytes” and <code>3c</code> “send me bytes”,
          and the next byte says how many. The secret itself never crosses.
        </p>
        <Transcript stages={result?.stages ?? []} />
      </div>
    </div>
  );
}
