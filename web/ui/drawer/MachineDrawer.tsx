import { useState, type ReactNode } from 'react';
import { countBreakpoints, type Breakpoints } from '../../core/history/breakpoints';
import type { LastWrite } from '../../core/history/writes';
import type { MachineData } from '../../core/views/machine';
import { Switch } from '../parts/Switch';
import { BreakpointList } from './BreakpointList';
import { ByteInspector } from './ByteInspector';
import { CallStackPanel } from './CallStackPanel';
import './code.css';
import './drawer.css';
import { InstructionList } from './InstructionList';
import { MemoryPane } from './MemoryPane';
import { RegisterPanel } from './RegisterPanel';
import { SourcePane } from './SourcePane';
import { toggled } from './toggled';
import { useMemoryBefore } from './useMemoryBefore';
import { useWhile } from './useWhile';

export interface MachineDrawerProps {
  readonly data: MachineData;
  readonly onSeek: (cycle: number) => void;
  readonly breakpoints: Breakpoints;
  readonly onBreakpointsChange: (breakpoints: Breakpoints) => void;
  /** Asks the worker which instruction last wrote a byte before the cursor. */
  readonly findLastWrite: (address: number, signal: AbortSignal) => Promise<LastWrite | undefined>;
}

type Pane = 'code' | 'memory' | 'breakpoints';

export function MachineDrawer(props: MachineDrawerProps): ReactNode {
  const { data, onSeek, breakpoints, onBreakpointsChange, findLastWrite } = props;
  const { program, frames } = data;
  const moment = `${program.sha256} ${data.cycle}`;
  const [pane, setPane] = useState<Pane>('code');
  const [frameIndex = 0, setFrameIndex] = useWhile<number>(moment);
  const [address = program.chip.ramStart, setAddress] = useWhile<number>(program.sha256);
  const before = useMemoryBefore(data);
  const place = frames.at(frameIndex)?.place ?? data.here;

  const inspect = (picked: number): void => {
    setAddress(picked);
    setPane('memory');
  };
  const tabs = (
    <Switch<Pane>
      label="Part of the machine"
      value={pane}
      onChange={setPane}
      options={[
        { value: 'code', label: 'Code' },
        { value: 'memory', label: 'Memory' },
        { value: 'breakpoints', label: `Breakpoints (${countBreakpoints(breakpoints)})` },
      ]}
    />
  );

  return (
    <section className="machine" aria-label="Machine" data-testid="machine" data-cycle={data.cycle}>
      <div className="card machine-main" data-pane={pane}>
        {tabs}
        {pane === 'code' && (
          <>
            <SourcePane
              program={program}
              place={place}
              breakLines={breakpoints.sourceLines}
              onToggle={(line) =>
                onBreakpointsChange({
                  ...breakpoints,
                  sourceLines: toggled(breakpoints.sourceLines, line),
                })
              }
            />
            <InstructionList place={place} />
          </>
        )}
        {pane === 'memory' && (
          <MemoryPane
            data={data}
            before={before}
            watched={breakpoints.bytes}
            address={address}
            onSelect={setAddress}
          >
            <ByteInspector
              data={data}
              address={address}
              watched={breakpoints.bytes.includes(address)}
              onToggleWatch={() =>
                onBreakpointsChange({ ...breakpoints, bytes: toggled(breakpoints.bytes, address) })
              }
              findLastWrite={findLastWrite}
              onSeek={onSeek}
            />
          </MemoryPane>
        )}
        {pane === 'breakpoints' && (
          <BreakpointList data={data} breakpoints={breakpoints} onChange={onBreakpointsChange} />
        )}
      </div>
      <div className="card machine-side">
        <RegisterPanel data={data} before={before} onInspect={inspect} />
        <CallStackPanel
          frames={frames}
          picked={frameIndex}
          onPick={(index) => {
            setFrameIndex(index);
            setPane('code');
          }}
        />
      </div>
    </section>
  );
}
