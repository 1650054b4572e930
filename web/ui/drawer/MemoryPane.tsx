import type { ReactNode } from 'react';
import { formatAddress } from '../../core/format';
import type { MachineData } from '../../core/views/machine';
import { ownerOf } from '../../core/views/machine/regions';
import { Term } from '../parts/Hint';
import { ByteGrid } from './ByteGrid';
import './memory.css';
import { RegionList, SramMap } from './SramMap';

interface MemoryPaneProps {
  readonly data: MachineData;
  readonly before: Uint8Array;
  readonly watched: readonly number[];
  readonly address: number;
  readonly onSelect: (address: number) => void;
  /** What can be done with the selected byte. */
  readonly children: ReactNode;
}

export function MemoryPane({ data, children, ...selection }: MemoryPaneProps): ReactNode {
  const { regions, memory, program } = data;
  const { address, onSelect } = selection;
  const owner = ownerOf(regions, address);
  const picked = owner?.part ?? owner?.region;
  return (
    <>
      <div className="machine-tools">
        <Term of="sram">SRAM</Term>
        <span className="mono muted">{formatAddress(program.chip.ramStart)}</span>
        <SramMap regions={regions} address={address} onSelect={onSelect} />
        <span className="mono muted">{formatAddress(program.chip.ramEnd)}</span>
      </div>
      <div className="machine-memory">
        <RegionList regions={regions} address={address} onSelect={onSelect} />
        <ByteGrid memory={memory} picked={picked} {...selection} />
        {children}
      </div>
    </>
  );
}
