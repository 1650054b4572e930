import { lazy, type ComponentType } from 'react';
import { ExchangeScreen } from '../exchange/ExchangeScreen';
import type { ScreenProps } from './screen-props';

export interface Screen {
  /** Its name in a link. */
  readonly route: string;
  readonly label: string;
  readonly View: ComponentType<ScreenProps>;
}

/** The first is the landing page. */
export const SCREENS: readonly Screen[] = [
  { route: 'exchange', label: 'Exchange', View: ExchangeScreen },
  {
    route: 'step',
    label: 'Step through',
    View: lazy(async () => ({ default: (await import('../step/StepScreen')).StepScreen })),
  },
  {
    route: 'profile',
    label: 'Profile',
    View: lazy(async () => ({ default: (await import('../profile/ProfileScreen')).ProfileScreen })),
  },
  {
    route: 'tradeoffs',
    label: 'Trade-offs',
    View: lazy(async () => ({
      default: (await import('../tradeoffs/TradeoffsScreen')).TradeoffsScreen,
    })),
  },
  {
    route: 'noise',
    label: 'Noise lab',
    View: lazy(async () => ({ default: (await import('../noise/NoiseScreen')).NoiseScreen })),
  },
  {
    route: 'lessons',
    label: 'Lessons',
    View: lazy(async () => ({ default: (await import('../lessons/LessonsScreen')).LessonsScreen })),
  },
];
