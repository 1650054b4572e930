import { useCallback, useEffect, useRef, useState } from 'react';
import { equalBytes } from '../../core/bytes';
import { runExchange, type ExchangeResults } from '../../core/kem/exchange';
import { OPERATION_LABELS, type Buffers, type KemOperation } from '../../core/kem/operations';
import type { OperationResult, Spent } from '../../core/kem/results';
import { exchangeInputs, experimentValues, type Experiment } from '../../core/links/experiment';
import { describeFailure } from '../../core/run/ending';
import { Pacer } from '../../worker/pacer';
import { RemoteChip } from '../../worker/remote-chip';
import { useStable } from '../parts/useStable';
import { useTask, type TaskControls } from '../parts/useTask';

interface Progress {
  readonly results: ExchangeResults;
  /** The operation that has started and not finished. */
  readonly active?: Spent & { readonly op: KemOperation };
}

export interface ExchangeRun extends Progress, TaskControls {
  readonly paused: boolean;
  readonly setPaused: (paused: boolean) => void;
}

export function sameInputs(a: Buffers, b: Buffers): boolean {
  return Object.keys(a).every((name) => equalBytes(a[name], b[name]));
}

/**
 * Runs the exchange in a worker whenever the experiment changes. `paceMHz` slows it to a chip's speed.
 * `done` holds operations that have already been run on the first experiment's image.
 */
export function useExchange(
  wanted: Experiment,
  paceMHz: number | undefined,
  done: ExchangeResults = {},
): ExchangeRun {
  const experiment = useStable(wanted, experimentValues(wanted));
  const [pacer] = useState(() => new Pacer());
  const [progress, setProgress] = useState<Progress & { of: Experiment }>();
  const [pausedRun, setPausedRun] = useState<Experiment>();
  // Runs are deterministic, so a flipped capsule bit needs only decapsulation run again.
  const previous = useRef<
    Partial<Record<KemOperation, { image: string; result: OperationResult }>>
  >(
    Object.fromEntries(
      Object.entries(done).map(([op, result]) => [op, { image: wanted.image.id, result }]),
    ),
  );

  const task = useTask(
    useCallback(
      async (signal: AbortSignal) => {
        const image = experiment.image;
        let results: ExchangeResults = {};
        let chip: RemoteChip | undefined;
        const show = (active?: Progress['active']): void => {
          if (!signal.aborted) setProgress({ of: experiment, results, active });
        };
        const run = async (op: KemOperation, inputs: Buffers): Promise<OperationResult> => {
          const known = previous.current[op];
          if (known?.image === image.id && sameInputs(known.result.inputs, inputs))
            return known.result;
          show({ op, cycles: 0, stackBytes: 0, spans: [] });
          if (!chip) await (chip = new RemoteChip(signal, pacer)).load(image);
          return chip.run(op, inputs, (soFar) => show({ op, ...soFar }));
        };
        await runExchange(exchangeInputs(experiment), async (op, inputs) => {
          const result = await run(op, inputs);
          const failure = describeFailure(result);
          if (failure)
            throw new Error(`${OPERATION_LABELS[op]} failed in ${image.file}. ${failure}`);
          previous.current[op] = { image: image.id, result };
          results = { ...results, [op]: result };
          return result;
        });
        show();
      },
      [experiment, pacer],
    ),
  );

  const paused = pausedRun === experiment && task.status === 'running';
  useEffect(() => pacer.setPaused(paused), [pacer, paused]);
  useEffect(() => pacer.setClock(paceMHz), [pacer, paceMHz]);

  return {
    ...task,
    ...(progress?.of === experiment ? progress : { results: {} }),
    paused,
    setPaused: (pause) => setPausedRun(pause ? experiment : undefined),
    restart: () => {
      previous.current = {};
      setPausedRun(undefined);
      task.restart();
    },
  };
}
