import { Store } from '../parts/store';
import type { Conclusion } from './CheckStatus';

export interface VerdictInBrief extends Pick<Conclusion, 'tone' | 'headline'> {
  /** Scrolls to the whole of it. */
  readonly show: () => void;
}

/** The verdict's panel lies far down the screen, so the run's summary repeats its headline. */
export const verdictInBrief = new Store<VerdictInBrief | undefined>(undefined);
