import type { ReactNode } from 'react';
import { formatAddress } from '../../core/format';
import { ownerOf } from '../../core/views/machine/regions';
import { Term } from '../parts/Hint';
import { ByteGrid } from './ByteGrid';
import { ByteInspector } from './ByteInspector';
import type { DrawerProps } from './drawer-props';
import './memory.css';
import { RegionList, SramMap } from './SramMap';

interface MemoryPaneProps extends DrawerProps {
  readonly before: Uint8Array;
  readonly address: number;
  readonly onSelect: (address: number) => void;
}

export function MemoryPane(props: MemoryPaneProps): ReactNode {
  const { data, breakpoints, before, address, onSelect } = props;
  const { regions, memory, program } = data;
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
        <ByteGrid {...{ memory, before, address, picked, onSelect }} watched={breakpoints.bytes} />
        <ByteInspector {...props} />
      </div>
    </>
  );
}
