/** `work`, done once for each object. It must depend on nothing else that can change, such as another note. */
export function cached<Key extends object, Rest extends unknown[], Result>(
  work: (key: Key, ...rest: Rest) => Result,
): (key: Key, ...rest: Rest) => Result {
  const known = new WeakMap<Key, Result>();
  return (key, ...rest) => {
    const found = known.get(key);
    if (found !== undefined || known.has(key)) return found as Result;
    const result = work(key, ...rest);
    known.set(key, result);
    return result;
  };
}

/** An index of some things, each under all its keys, in their order. */
export function indexBy<T, Key>(things: Iterable<T>, keysOf: (thing: T) => readonly Key[]): Map<Key, T[]> {
  const index = new Map<Key, T[]>();
  for (const thing of things)
    for (const key of keysOf(thing)) if (!index.get(key)?.push(thing)) index.set(key, [thing]);
  return index;
}

const MAX_TEXTS = 20_000;

/** A function of a text that keeps its results, and starts afresh when it has very many. */
export function cachedByText<Result>(work: (text: string) => Result): (text: string) => Result {
  const results = new Map<string, Result>();
  return (text) => {
    const known = results.get(text);
    if (known !== undefined || results.has(text)) return known as Result;
    if (results.size >= MAX_TEXTS) results.clear();
    const result = work(text);
    results.set(text, result);
    return result;
  };
}
