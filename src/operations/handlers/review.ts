import { reviewQueue } from "../../engine/curate/review.js";
import { readGraph } from "../../engine/read/inspect.js";
import type { Workspace } from "../../engine/workspace/workspace.js";
import type { Item } from "../../graph/standing.js";
import { type Page, pageOf } from "./page.js";

export async function itemsToReview(
  ws: Workspace,
  set: "stale" | "unpublished",
  page: Page,
): Promise<{ items: Item[]; total: number }> {
  return (await readGraph(ws)).graph.itemsIn(set, page);
}

/** The queue of `review` as one list, the stale items first. */
export async function reviewPage(
  ws: Workspace,
  { path, ...page }: Page & { path?: string },
): Promise<{ items: Item[]; total: number; heldBack: boolean }> {
  const { stale, waiting, heldBack } = await reviewQueue(ws, path);
  return { items: pageOf([...stale, ...waiting], page), total: stale.length + waiting.length, heldBack };
}

/** The items of a hidden status whose text or paths have every word of `q`. */
export async function hiddenItems(
  ws: Workspace,
  status: "forgotten" | "withdrawn",
  { q = "", ...page }: Page & { q?: string },
): Promise<{ items: Item[]; total: number }> {
  const words = q.toLowerCase().split(/\s+/);
  const matches = ({ text, paths }: Item): boolean => {
    const searched = [text, ...paths].join(" ").toLowerCase();
    return words.every((word) => searched.includes(word));
  };
  const all = await (await readGraph(ws)).graph.items({ all: true });
  const found = all.filter((item) => item.status === status && matches(item));
  return { items: pageOf(found, page), total: found.length };
}
