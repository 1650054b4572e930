import type { Scheme } from '../../core/kem/schemes';
import type { ExchangeState, UpdateExchange } from './exchange-link';
import type { ExchangeRun } from './useExchange';

/** What each panel of the Exchange screen draws from. */
export interface PanelProps {
  readonly state: ExchangeState;
  readonly update: UpdateExchange;
  readonly run: ExchangeRun;
  readonly scheme: Scheme;
}
