/** The functions by which an image reaches messages outside its chip, and the time spent in them. */
import { sum } from '../../base/numbers';
import { cyclesOfSpan, type Phase, type Span } from '../phases';

/** Those of firmware/common/port.s. */
export const CALLBACK_PHASES: readonly Phase[] = [
  { symbol: 'port_read', label: 'Callback: read from outside', short: 'in', work: 'other' },
  { symbol: 'port_write', label: 'Callback: write to outside', short: 'out', work: 'other' },
];

function isCallback(name: string): boolean {
  return CALLBACK_PHASES.some(({ symbol }) => symbol === name);
}

/** Undefined if none was called. */
export function callbackCyclesIn(spans: readonly Span[]): number | undefined {
  const calls = spans.filter(({ phase }) => isCallback(phase.symbol));
  return sum(calls.map(cyclesOfSpan)) || undefined;
}

/** The same from a profile's functions. */
export function callbackCyclesOf(
  functions: readonly { readonly name: string; readonly totalCycles: number }[],
): number | undefined {
  const own = functions.filter(({ name }) => isCallback(name));
  return sum(own.map(({ totalCycles }) => totalCycles)) || undefined;
}
