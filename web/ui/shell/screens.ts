import { lazy } from 'react';
import { ExchangeScreen } from '../exchange/ExchangeScreen';
import type { Screen } from './place';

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
    route: 'workbench',
    label: 'Workbench',
    embeds: {},
    wholeSlide: { width: 1280, height: 620 },
    View: lazy(async () => ({
      default: (await import('../workbench/WorkbenchScreen')).WorkbenchScreen,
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
