import { useCallback, useMemo } from 'react';
import type { CheckSource, Survey } from '../../worker/checker';
import type { RemoteChecker } from '../../worker/checker-remote';
import { useCheck, type CheckState } from './useCheck';

/** The same object while its fields are the same, so that a parent need not memoise it. */
export function useSource(source: CheckSource): CheckSource {
  const { name, bytes, mcu, scheme, op, functionName, args, seed } = source;
  return useMemo(
    () => ({ name, bytes, mcu, scheme, op, functionName, args, seed }),
    [name, bytes, mcu, scheme, op, functionName, args, seed],
  );
}

export function useSurvey(source: CheckSource): CheckState<Survey> {
  return useCheck(useCallback((checker: RemoteChecker) => checker.load(source), [source]));
}
