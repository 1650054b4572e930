import { useState } from 'react';
import type { MachineData } from '../../core/views/machine';

/** The data space at the cursor's last stop, so that what a step of any size changed is marked. */
export function useMemoryBefore(data: MachineData): Uint8Array {
  const [seen, setSeen] = useState({ data, before: data.memory });
  const sameProgram = seen.data.program.sha256 === data.program.sha256;
  if (sameProgram && seen.data.cycle === data.cycle) return seen.before;
  const before = sameProgram ? seen.data.memory : data.memory;
  setSeen({ data, before });
  return before;
}
