import { useState } from 'react';

/** The same object for as long as `identity` is the same, however often it is made again. */
export function useStable<T>(value: T, identity: unknown): T {
  const key = JSON.stringify(identity);
  const [stable, setStable] = useState({ key, value });
  if (stable.key === key) return stable.value;
  setStable({ key, value });
  return value;
}
