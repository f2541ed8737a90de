import { changeOf, type Item } from "../graph/standing.js";
import type { SearchReader } from "../replica/search.js";

/** From this many later commits on, a statement may no longer describe its code. A folder changes more often. */
const MUCH_CHANGE = { file: 5, folder: 20 };
const MOST_COUNTED = 100;
const PATHS_CHECKED = 5;

/** Whether nothing had superseded it by the end of `date`, or by now. */
export function heldOn({ status, until }: Pick<Item, "status" | "until">, date?: string): boolean {
  return status !== "superseded" || (date !== undefined && until !== undefined && until > `${date}~`);
}

/** Why an item may no longer hold, if there is a reason to think so. */
export async function warningFor(reader: SearchReader, item: Item): Promise<string | undefined> {
  if (item.status === "superseded")
    return `It has been superseded since${item.until ? `, on ${item.until.slice(0, 10)}` : ""}.`;
  if (item.status !== "active") return `It may no longer hold: ${changeOf(item)}.`;
  const confirmed = item.sources.at(-1)?.at;
  for (const path of confirmed ? item.paths.slice(0, PATHS_CHECKED) : []) {
    const { count, folder } = await reader.changesSince(path, confirmed as string, MOST_COUNTED);
    if (count >= MUCH_CHANGE[folder ? "folder" : "file"])
      return `${path} has changed in ${count}${count < MOST_COUNTED ? "" : "+"} commits since.`;
  }
  return undefined;
}
