import type { Seen } from "../engine/draft/seen.js";
import type { Item } from "../graph/standing.js";

/** The `seen` of a write that rests on these items. The server refuses it if one has changed. */
export function seenOf(...items: Item[]): Seen[] {
  return items.map(({ id, text, status }) => ({ id, text, status }));
}
