import type { ComponentChildren, JSX } from "preact";
import { useKept } from "../kept.js";
import { useSession } from "../session.js";
import { figure } from "../words.js";

/** Ends a list that goes on, and says by how much. */
export function More({ left, onClick }: { left: number; onClick(): void }): JSX.Element | null {
  if (left <= 0) return null;
  return (
    <button type="button" class="more" onClick={onClick}>
      Show more <small>{figure(left)} left</small>
    </button>
  );
}

interface PagedProps<T> {
  all: readonly T[];
  size?: number;
  /** Tells it from the other lists on its screen. */
  name?: string;
  children(shown: T[]): ComponentChildren;
}

/** Shows the start of a long list, and more on demand. After Back it is as long as it was. */
export function Paged<T>({ all, size = 40, name = "", children }: PagedProps<T>): JSX.Element {
  const [asked, setAsked] = useKept(`paged ${useSession().route.place} ${name} ${size}`, 0);
  const limit = Math.max(asked, size);
  return (
    <>
      {children(all.slice(0, limit))}
      <More left={all.length - limit} onClick={() => setAsked(limit + Math.max(size, 40))} />
    </>
  );
}
