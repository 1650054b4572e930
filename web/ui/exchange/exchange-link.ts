import type { ImageEntry } from '../../core/catalogue';
import {
  clockValue,
  experimentValues,
  readClock,
  readExperiment,
  type Experiment,
} from '../../core/links/experiment';
import { formatLink } from '../links/hash';
import { LinkReader } from '../../core/links/link';
import { parseChoice } from '../../core/parse';

export interface ExchangeState extends Experiment {
  readonly clockMHz: number;
  /** Whether the run takes as long as it would on a real chip. */
  readonly paced: boolean;
}

export type UpdateExchange = (change: Partial<ExchangeState>, history?: 'push' | 'replace') => void;

export function readExchangeLink(
  values: URLSearchParams,
  images: readonly ImageEntry[],
): { state: ExchangeState; problems: readonly string[] } {
  const link = new LinkReader(values);
  const state = {
    ...readExperiment(link, images),
    clockMHz: readClock(link),
    paced: link.read('pace', false, (text) => parseChoice(text, ['chip', 'full']) === 'chip'),
  };
  return { state, problems: link.problems };
}

export function exchangeLink(state: ExchangeState): string {
  return formatLink('exchange', {
    ...experimentValues(state),
    clock: clockValue(state.clockMHz),
    pace: state.paced ? 'chip' : undefined,
  });
}
