import type { Fault } from '../avr/faults';
import { formatCount, plural } from '../base/format';

/** How far a run has come. One that could go on has stopped at its `cycle-limit`. */
export interface Ending {
  readonly stop: 'returned' | 'halted' | 'cycle-limit' | 'fault';
  readonly fault?: Fault & { readonly source?: string | null };
  readonly cycles: number;
}

/** Why a call did not return, as a sentence. Undefined if it did. */
export function describeFailure({ stop, fault, cycles }: Ending): string | undefined {
  switch (stop) {
    case 'returned':
      return undefined;
    case 'fault':
      return fault?.source ? `It faulted at ${fault.source}. ${fault.message}` : fault?.message;
    case 'halted':
      return 'The chip halted before it returned.';
    case 'cycle-limit':
      return `It had not returned after ${formatCount(cycles)} cycles.`;
  }
}

/** How any run ended, call or not, as a sentence. */
export function describeEnd({ stop, fault, cycles }: Ending): string {
  const after = plural(cycles, 'cycle');
  if (stop === 'returned') return `The run is over, after ${after}.`;
  if (stop === 'halted') return `The program has halted, after ${after}.`;
  return fault?.message ?? `The recording ends here, after ${after}. The program had not finished.`;
}
