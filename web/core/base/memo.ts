/**
 * Computes once for each object, and keeps the answer no longer than the object lives. Any further
 * arguments must follow from the object.
 */
export function oncePer<Key extends object, Value, Rest extends unknown[] = []>(
  compute: (key: Key, ...rest: Rest) => Value,
): (key: Key, ...rest: Rest) => Value {
  const known = new WeakMap<Key, Value>();
  return (key, ...rest) => {
    if (!known.has(key)) known.set(key, compute(key, ...rest));
    return known.get(key) as Value;
  };
}
