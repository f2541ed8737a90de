import { ChangedError } from "../../errors.js";
import { oneLine } from "../../graph/ids.js";
import { type Item, isShown } from "../../graph/standing.js";
import type { GraphReader } from "../../replica/graph.js";
import { findItem } from "./lookup.js";

/** An item as it was shown to whoever asks for a write. Only the fields that are given are compared. */
export type Seen = Pick<Item, "id"> & Partial<Pick<Item, "text" | "category" | "paths" | "status">>;

export interface RestsOn {
  /** The write is refused if one of these items has changed since. */
  seen?: readonly Seen[];
}

function changeSince({ text, category, paths, status }: Seen, now: Item): string | undefined {
  // A verdict of `sync`, which makes an item stale or active, is nobody's work to overwrite.
  if (status && status !== now.status && !(isShown(status) && isShown(now.status)))
    return isShown(now.status) ? "was restored" : `was ${now.status}`;
  if (text !== undefined && oneLine(text) !== oneLine(now.text)) return "was edited";
  if (category && category !== now.category) return "got another category";
  if (paths && paths.toSorted().join("\n") !== now.paths.toSorted().join("\n")) return "got other paths";
  return undefined;
}

/** Call it under the writers' lock, or another write may come between the check and this one. */
export async function refuseChanged(graph: GraphReader, seen: readonly Seen[] = []): Promise<void> {
  for (const each of seen) {
    const now = await findItem(graph, each.id);
    const change = changeSince(each, now);
    if (!change) continue;
    const message = `Item ${now.id} ${change} since you saw it, so nothing was stored.`;
    throw new ChangedError(message, `It now says: ${now.text}`, now);
  }
}
