import { useReducer } from "preact/hooks";

const MOST_KEPT = 300;
const kept = new Map<string, unknown>();

/** Remembers a value for as long as the tab is open, or until many others have been kept since. */
export function keep(key: string, value: unknown): void {
  kept.delete(key);
  kept.set(key, value);
  if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value as string);
}

export function recall<T>(key: string): T | undefined {
  return kept.get(key) as T | undefined;
}

/** State that is still there when someone comes back to a screen. What a link should carry goes in `useParam`. */
export function useKept<T>(key: string, initial: T): [T, (next: T | ((last: T) => T)) => void] {
  const [, redraw] = useReducer((count: number, _: undefined) => count + 1, 0);
  const read = (): T => recall<T>(key) ?? initial;
  const value = read();
  // What is on the screen must be the last to go.
  if (kept.has(key)) keep(key, value);
  return [
    value,
    (next) => {
      keep(key, next instanceof Function ? next(read()) : next);
      redraw(undefined);
    },
  ];
}
