import { useLayoutEffect, useState } from "preact/hooks";

/** Work in hand, which outlives the components that show it and redraws whichever do. */
export class Held<T> {
  private readonly listeners = new Set<(value: T) => void>();

  constructor(public value: T) {}

  set(value: T): void {
    this.value = value;
    for (const listener of this.listeners) listener(value);
  }

  follow(listener: (value: T) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}

export function useHeld<T>(held: Held<T>): T {
  const [value, setValue] = useState(held.value);
  useLayoutEffect(() => held.follow(setValue), [held]);
  return value;
}
