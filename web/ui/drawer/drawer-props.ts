import type { Breakpoints } from '../../core/run/history/breakpoints';
import type { MachineData } from '../../core/run/views/machine';
import type { RemoteCursor } from '../../worker/remote-cursor';

/** What the drawer and each of its panes draw from. */
export interface DrawerProps {
  readonly cursor: RemoteCursor;
  readonly data: MachineData;
  readonly breakpoints: Breakpoints;
  readonly onBreakpointsChange: (breakpoints: Breakpoints) => void;
  readonly onSeek: (cycle: number) => void;
}

export interface MemoryProps extends DrawerProps {
  /** The data space at the cursor's last stop. */
  readonly before: Uint8Array;
  /** Of the selected byte. */
  readonly address: number;
  readonly onSelect: (address: number) => void;
}
