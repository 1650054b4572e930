/** Whether a screen that has steps of its own is at either end, where the presenter's arrows leave it. */
import { useLayoutEffect } from 'react';
import type { Direction } from '../parts/keys';

interface Ends {
  readonly first: boolean;
  readonly last: boolean;
}

let ends: Ends | undefined;

export function useEnds({ first, last }: Ends): void {
  useLayoutEffect(() => {
    ends = { first, last };
    return () => (ends = undefined);
  }, [first, last]);
}

export function isAtEnd(direction: Direction): boolean {
  return (direction > 0 ? ends?.last : ends?.first) ?? false;
}
