import { useEffect, useRef, type ReactNode } from 'react';
import { formatByte } from '../../core/debug/disassemble';
import { dataAddressName } from '../../core/debug/effects';
import { IO_START } from '../../core/debug/instruction';
import { messageOf } from '../../core/errors';
import { formatAddress, formatCount } from '../../core/format';
import type { LastWrite } from '../../core/history/writes';
import type { MachineData } from '../../core/views/machine';
import { byteLabel } from '../../core/views/machine/regions';
import { shortLine } from './short-line';
import { useWhile } from './useWhile';

interface ByteInspectorProps {
  readonly data: MachineData;
  readonly address: number;
  readonly watched: boolean;
  readonly onToggleWatch: () => void;
  readonly findLastWrite: (address: number, signal: AbortSignal) => Promise<LastWrite | undefined>;
  readonly onSeek: (cycle: number) => void;
}

const NEVER_WRITTEN = 'No instruction has written it so far. It had this value when the run began.';

export function ByteInspector(props: ByteInspectorProps): ReactNode {
  const { data, address, watched, onToggleWatch, findLastWrite, onSeek } = props;
  const question = `${data.program.sha256} ${data.cycle} ${address}`;
  const [answer, setAnswer] = useWhile<LastWrite | string>(question);
  const askButton = useRef<HTMLButtonElement>(null);
  const search = useRef<AbortController>(undefined);
  useEffect(() => () => search.current?.abort(), [question]);
  const ask = (): void => {
    search.current?.abort();
    const { signal } = (search.current = new AbortController());
    setAnswer('Replaying the run…');
    void findLastWrite(address, signal)
      .then((write) => write ?? NEVER_WRITTEN, messageOf)
      .then((found) => signal.aborted || setAnswer(found));
  };
  const goTo = (cycle: number): void => {
    // The answer and its button go with the move, and the focus would be lost with them.
    askButton.current?.focus();
    onSeek(cycle);
  };

  const value = data.memory[address];
  return (
    <div className="byte-inspector stack" role="group" aria-label="Selected byte">
      <div>
        <h2 className="mono">
          {dataAddressName(data.program.chip, address)} = {formatByte(value)}{' '}
          <span className="muted">({value})</span>
        </h2>
        <p>
          {byteLabel(data.regions, address) ??
            (address < IO_START ? 'a register' : 'an I/O register')}
        </p>
      </div>
      <div className="row">
        <button className="button" ref={askButton} onClick={ask}>
          What last wrote it?
        </button>
        <button className="button" aria-pressed={watched} onClick={onToggleWatch}>
          Watch
        </button>
      </div>
      <div role="status">
        {typeof answer === 'string' && <p>{answer}</p>}
        {typeof answer === 'object' && (
          <>
            <p className="mono">
              <strong>{answer.instruction}</strong>
            </p>
            <p>
              in{' '}
              <span className="mono">{answer.functionName ?? formatAddress(answer.pcBytes)}</span>
              {answer.source && `, ${shortLine(answer.source)}`}
            </p>
            <p className="mono">
              {formatByte(answer.oldValue)} → {formatByte(answer.newValue)}
            </p>
            <button className="button primary figure" onClick={() => goTo(answer.cycle)}>
              Go to cycle {formatCount(answer.cycle)}
            </button>
          </>
        )}
      </div>
    </div>
  );
}
