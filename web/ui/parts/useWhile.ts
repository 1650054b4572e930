import { useState } from 'react';

/** State that lasts only while `key` stays the same. */
export function useWhile<T>(key: unknown): [T | undefined, (value: T) => void] {
  const [held, setHeld] = useState<{ key: unknown; value: T }>();
  if (held && held.key !== key) setHeld(undefined);
  return [held && held.key === key ? held.value : undefined, (value) => setHeld({ key, value })];
}
