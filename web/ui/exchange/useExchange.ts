import { useCallback, useEffect, useRef, useState } from 'react';
import type { ExchangeResults } from '../../core/run/kem/results';
import { originOf } from '../../core/run/subject';
import type { Scheme } from '../../core/schemes/schemes';
import { Pacer } from '../../worker/pacer';
import { withElf } from '../designs/opened';
import type { Editable } from '../links/useLinkedState';
import { useJob, type JobControls } from '../parts/useJob';
import { useStable } from '../parts/useStable';
import { useWhile } from '../parts/useWhile';
import { exchangeInputs, runExchangeIn, type Earlier, type ExchangeProgress } from './exchange-job';
import type { ExchangeState } from './exchange-link';

export interface ExchangeRun extends ExchangeProgress, JobControls {
  readonly paused: boolean;
  readonly setPaused: (paused: boolean) => void;
}

/**
 * Runs the exchange in a worker whenever its subject changes, at a chip's pace if that is asked.
 * `done` holds operations that have already been run on the first subject's image.
 */
export function useExchange(state: ExchangeState, done: ExchangeResults = {}): ExchangeRun {
  const subject = useStable(state, [state.origin, state.seed, state.given, state.flips]);
  const [pacer] = useState(() => new Pacer());
  const [pauseAsked = false, setPaused] = useWhile<boolean>(subject);
  const earlier = useRef<Earlier | undefined>({ imageId: state.image.id, results: done });

  const { value, ...controls } = useJob<ExchangeProgress>(
    useCallback(
      async (job, showProgress) => {
        const { image } = subject;
        const show = (progress: ExchangeProgress): void => {
          const kept = earlier.current?.imageId === image.id ? earlier.current.results : {};
          earlier.current = { imageId: image.id, results: { ...kept, ...progress.results } };
          showProgress(progress);
        };
        const options = { earlier: earlier.current, pacer, show };
        const exchange = exchangeInputs(subject);
        const results = await runExchangeIn(job, image, exchange, options);
        const origin = withElf(originOf(image));
        show({
          results,
          explanation: await job.run('chip', 'explain', [origin, exchange, results]),
        });
      },
      [subject, pacer],
    ),
  );

  const paused = pauseAsked && controls.status === 'running';
  const paceMHz = state.paced ? state.clockMHz : undefined;
  useEffect(() => pacer.setPaused(paused), [pacer, paused]);
  useEffect(() => pacer.setClock(paceMHz), [pacer, paceMHz]);

  return {
    ...controls,
    ...(value ?? { results: {} }),
    paused,
    setPaused,
    restart: () => {
      earlier.current = undefined;
      setPaused(false);
      controls.restart();
    },
  };
}

/** What each panel of the Exchange screen draws from. */
export interface PanelProps extends Editable<ExchangeState> {
  readonly run: ExchangeRun;
  readonly scheme: Scheme;
}
