import type { Scheme } from '../../core/kem/schemes';
import type { Update } from '../links/useLinkedState';
import type { ExchangeState } from './exchange-link';
import type { ExchangeRun } from './useExchange';

/** What each panel of the Exchange screen draws from. */
export interface PanelProps {
  readonly state: ExchangeState;
  readonly update: Update<ExchangeState>;
  readonly run: ExchangeRun;
  readonly scheme: Scheme;
}
