import type { NoiseState } from '../../core/links/noise-link';

export interface NoiseViewProps {
  readonly state: NoiseState;
  readonly update: (change: Partial<NoiseState>, history?: 'push' | 'replace') => void;
}
