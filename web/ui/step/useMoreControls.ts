import { useEffect } from 'react';
import { countBreakpoints } from '../../core/run/history/breakpoints';
import { presetsOf } from '../../core/schemes/threebears/operands';
import { Store, useStore } from '../parts/store';
import { shapeOf, type StepState } from './step-link';

const opened = new Store(false);

/** Whether the link names something that only the further controls can change or use. */
function needsMore(state: StepState): boolean {
  return (
    !state.image ||
    state.drawer ||
    state.misprint ||
    state.grain === 'instruction' ||
    state.inputs !== undefined ||
    state.preset !== presetsOf(shapeOf(state.op))[0] ||
    countBreakpoints(state.breakpoints) > 0 ||
    [state.typed, state.given].some((values) => Object.values<unknown>(values).some(isGiven))
  );
}

function isGiven(value: unknown): boolean {
  return value !== undefined;
}

/** Whether all the controls are on show. Once opened they stay, until the reader puts them away. */
export function useMoreControls(state: StepState): { more: boolean; toggleMore: () => void } {
  const more = useStore(opened);
  const needed = needsMore(state);
  useEffect(() => {
    if (needed) opened.set(true);
  }, [needed]);
  return { more, toggleMore: () => opened.set(!more) };
}
