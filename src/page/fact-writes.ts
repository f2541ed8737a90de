import type { Item } from "../graph/standing.js";
import { type Problem, request, type Written } from "./api.js";
import { Held } from "./held.js";
import { seenOf } from "./seen.js";

export interface Editing {
  kind: "edit" | "supersede";
  /** As it was when the form opened. */
  item: Item;
  /** Why it could not be confirmed as it stands. */
  doubt?: string;
  /** What stands in for the usual writes. */
  writes?: { saveFact: typeof saveFact; confirmFact: typeof confirmFact };
}

/** The one open form. No list holds it, so a live update that moves or drops the fact leaves it alone. */
export const editing = new Held<Editing | undefined>(undefined);

export function routeOf({ id }: Item): string {
  return `graph/nodes/${encodeURIComponent(id)}`;
}

/** Gives what to tell the person. */
export async function saveFact(item: Item, changes: object): Promise<string> {
  const { warnings = [] } = await request<Written>(routeOf(item), changes, "PATCH");
  return ["Saved.", ...warnings].join(" ");
}

/** Gives what to tell the person. */
export async function confirmFact(item: Item, strict: boolean): Promise<string> {
  const { warnings = [] } = await request<Written>(`${routeOf(item)}/confirm`, {
    strict,
    seen: seenOf(item),
  });
  return ["Confirmed.", ...warnings].join(" ");
}

/** Opens Edit if it is the fact's text or paths that stood in the way of confirming it. */
export function mendOrThrow(item: Item, problem: Problem): void {
  if (problem.status !== 400) throw problem;
  editing.set({ kind: "edit", item, doubt: problem.message });
}
