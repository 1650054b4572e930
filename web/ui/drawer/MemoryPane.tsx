import type { ReactNode } from 'react';
import { formatAddress } from '../../core/base/format';
import { Term } from '../parts/Hint';
import { ByteGrid } from './ByteGrid';
import { ByteInspector } from './ByteInspector';
import type { MemoryProps } from './drawer-props';
import './memory.css';
import { RegionList, SramMap } from './SramMap';

export function MemoryPane(props: MemoryProps): ReactNode {
  const { chip } = props.data.program;
  return (
    <>
      <div className="machine-tools">
        <Term of="sram">SRAM</Term>
        <span className="mono muted">{formatAddress(chip.ramStart)}</span>
        <SramMap {...props} />
        <span className="mono muted">{formatAddress(chip.ramEnd)}</span>
      </div>
      <div className="machine-memory">
        <RegionList {...props} />
        <ByteGrid {...props} />
        <ByteInspector {...props} />
      </div>
    </>
  );
}
