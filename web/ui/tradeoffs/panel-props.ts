import type { TradeoffsState } from '../../core/links/tradeoffs-link';

export type UpdateTradeoffs = (
  change: Partial<TradeoffsState>,
  history?: 'push' | 'replace',
) => void;

export interface PanelProps {
  readonly state: TradeoffsState;
  readonly update: UpdateTradeoffs;
}
