import { lastChanged } from "../../git/documents.js";
import type { Item } from "../../graph/standing.js";
import type { HistoryReader } from "../../replica/history.js";
import type { SearchFilter } from "../../replica/search.js";
import type { Entry } from "../../retrieve/bundle.js";
import { isoTime } from "../draft/note.js";
import type { Workspace } from "../workspace/workspace.js";

/** Whether an item that was withdrawn because its code is gone still had some on that date. */
async function hadCode(
  history: HistoryReader,
  { paths, observations }: Item,
  date: string,
): Promise<boolean> {
  const deletions = observations ? await Promise.all(paths.map((path) => history.last("D", path))) : [];
  return deletions.some((commit) => commit && commit.at > `${date}~`);
}

/** Applies the date filters to what the replica has no dates for: documents with no record, and withdrawn items. */
export async function withinDates(
  ws: Pick<Workspace, "git" | "now">,
  history: HistoryReader,
  entries: readonly Entry[],
  { since = "", until = "~", asOf = "~" }: SearchFilter,
): Promise<Entry[]> {
  const undated = entries.flatMap((entry) =>
    entry.kind === "passage" && !entry.passage.source.at ? [entry.passage.source] : [],
  );
  const dates = ws.git && (await lastChanged(ws.git, [...new Set(undated.map(({ ref }) => ref))]));
  for (const source of undated) source.at = dates?.get(source.ref) ?? isoTime(ws.now());
  const kept: Entry[] = [];
  for (const entry of entries) {
    const at = entry.kind === "passage" && entry.passage.source.at;
    if (at && (at < since || at > `${until}~` || at > `${asOf}~`)) continue;
    if (
      entry.kind === "item" &&
      entry.item.status === "withdrawn" &&
      !(await hadCode(history, entry.item, asOf))
    )
      continue;
    kept.push(entry);
  }
  return kept;
}
