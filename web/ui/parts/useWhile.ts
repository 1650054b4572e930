import { useState } from 'react';

/** State that lasts only while `key` stays the same. */
export function useWhile<T>(key: string): [T | undefined, (value: T) => void] {
  const [held, setHeld] = useState<{ key: string; value: T }>();
  if (held && held.key !== key) setHeld(undefined);
  return [held?.key === key ? held.value : undefined, (value) => setHeld({ key, value })];
}
