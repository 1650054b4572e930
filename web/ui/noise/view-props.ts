import type { NoiseState } from './noise-link';
import type { Update } from '../links/useLinkedState';

export interface NoiseViewProps {
  readonly state: NoiseState;
  readonly update: Update<NoiseState>;
}
