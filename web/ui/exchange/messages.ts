import { deliver, MAX_FLIPS } from '../../core/run/kem/exchange';
import { succeeded, type ExchangeResults, type OperationResult } from '../../core/run/kem/results';
import type { Message } from '../../core/run/kem/scheme';
import { toggled } from '../parts/toggled';
import { exchangeInputs } from './exchange-job';
import type { PanelProps } from './useExchange';

/** An operation that refused its input has none. */
export function outputOf(
  result: OperationResult | undefined,
  name: string,
): Uint8Array | undefined {
  return result && succeeded(result) ? result.outputs[name] : undefined;
}

/** A message as it arrives, once it has been sent. */
export function onTheWire({ state, run }: PanelProps, message: Message): Uint8Array | undefined {
  const made = outputOf(message === 'pk' ? run.results.keygen : run.results.encaps, message);
  const sent = made && (exchangeInputs(state).keys?.[message] ?? made);
  return sent && deliver(sent, { replacement: state.given[message], flips: state.flips[message] });
}

/** Flips a bit, or restores it if it is flipped. Past the limit, which the panel states, does nothing. */
export function toggleFlip({ state, update }: PanelProps, message: Message, bit: number): void {
  const next = toggled(state.flips[message], bit);
  if (next.length <= MAX_FLIPS) update({ flips: { ...state.flips, [message]: next } });
}

/** Whether nothing more will come: it has finished, failed, been refused or been cancelled. */
export function hasEnded({ status, results }: PanelProps['run']): boolean {
  return status !== 'running' || wasRefused(results);
}

/** Whether an operation refused its input, which ends the exchange early. */
export function wasRefused(results: ExchangeResults): boolean {
  return Object.values(results).some(({ status }) => status !== 0);
}

export function hasWrongAnswer(results: ExchangeResults): boolean {
  return Object.values(results).some((result) => !result.matchesHost);
}
