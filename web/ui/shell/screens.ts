import { lazy, type ComponentType } from 'react';
import { ExchangeScreen } from '../exchange/ExchangeScreen';
import type { Size } from '../present/views';
import type { ScreenProps } from './screen-props';

export interface Screen {
  /** Its name in a link. */
  readonly route: string;
  readonly label: string;
  readonly View: ComponentType<ScreenProps>;
  /** The ids that `embed=` takes, each with the link values without which that view is not drawn. */
  readonly embeds: Readonly<Record<string, Readonly<Record<string, string>>>>;
  /** For a screen that is presented whole, and not by its views: the room that it needs. */
  readonly wholeSlide?: Size;
}

/** The first is the landing page. */
export const SCREENS: readonly Screen[] = [
  { route: 'exchange', label: 'Exchange', embeds: { stage: {}, paper: {} }, View: ExchangeScreen },
  {
    route: 'step',
    label: 'Step through',
    embeds: { stage: { drawer: '0' }, drawer: { drawer: '1' } },
    View: lazy(async () => ({ default: (await import('../step/StepScreen')).StepScreen })),
  },
  {
    route: 'profile',
    label: 'Profile',
    embeds: { charts: {}, flame: {}, stack: {}, sram: {} },
    View: lazy(async () => ({ default: (await import('../profile/ProfileScreen')).ProfileScreen })),
  },
  {
    route: 'tradeoffs',
    label: 'Trade-offs',
    embeds: { scatter: {} },
    View: lazy(async () => ({
      default: (await import('../tradeoffs/TradeoffsScreen')).TradeoffsScreen,
    })),
  },
  {
    route: 'noise',
    label: 'Noise lab',
    embeds: {
      runs: { view: 'runs' },
      digits: { view: 'digits' },
      sets: { view: 'sets' },
      melas: { view: 'melas' },
    },
    View: lazy(async () => ({ default: (await import('../noise/NoiseScreen')).NoiseScreen })),
  },
  {
    route: 'lessons',
    label: 'Lessons',
    embeds: { figure: {} },
    wholeSlide: { width: 1280, height: 620 },
    View: lazy(async () => ({ default: (await import('../lessons/LessonsScreen')).LessonsScreen })),
  },
];
