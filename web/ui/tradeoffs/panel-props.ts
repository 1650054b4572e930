import type { TradeoffsState } from './tradeoffs-link';
import type { Update } from '../links/useLinkedState';

export interface PanelProps {
  readonly state: TradeoffsState;
  readonly update: Update<TradeoffsState>;
}
