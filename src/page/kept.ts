import { useReducer } from "preact/hooks";

const MOST_CACHED = 200;
const cached = new Map<string, unknown>();
/** What a person typed or chose, for as long as the tab is open. */
export const kept = new Map<string, unknown>();

/** Remembers what is cheap to lose, until many other values have been cached since. */
export function cache(key: string, value: unknown): void {
  cached.delete(key);
  cached.set(key, value);
  if (cached.size > MOST_CACHED) cached.delete(cached.keys().next().value as string);
}

export function recall<T>(key: string): T | undefined {
  return cached.get(key) as T | undefined;
}

/** State that is still there when someone comes back to a screen. What a link should carry goes in `useParam`. */
export function useKept<T>(key: string, initial: T): [T, (next: T | ((last: T) => T)) => void] {
  const [, redraw] = useReducer((count: number, _: undefined) => count + 1, 0);
  const read = (): T => (kept.get(key) as T | undefined) ?? initial;
  const write = (next: T | ((last: T) => T)): void => {
    kept.set(key, next instanceof Function ? next(read()) : next);
    redraw(undefined);
  };
  return [read(), write];
}
