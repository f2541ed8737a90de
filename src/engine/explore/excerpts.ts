import { type Citation, citationKey, citedPassage } from "../../graph/citation.js";
import { groupBy } from "../../graph/group-by.js";
import type { Item } from "../../graph/standing.js";
import type { ReplicaReader } from "../../replica/reader.js";
import { sourceText } from "../read/source-text.js";

const MOST_CHARACTERS = 4_000_000;

/** A pull request's thread and an uploaded conversation are never committed, so they are not handed out either. */
function isCommitted({ kind, copy }: Citation): boolean {
  return kind === "commit" || (kind === "document" && !copy);
}

/**
 * The passage behind each citation of these items, by `citationKey`, for a page with no server to ask. One that also
 * backs an item outside the export is left out, since it would tell what was filtered or forgotten.
 */
export async function excerptsOf(
  reader: ReplicaReader,
  exported: readonly Item[],
): Promise<Record<string, string>> {
  const ids = new Set(exported.map(({ id }) => id));
  const others = (await reader.graph.items({ all: true })).filter(({ id }) => !ids.has(id));
  const citations = [...exported, ...others].flatMap((item) =>
    item.sources.filter(isCommitted).map((source) => ({ source, text: item.text, wanted: ids.has(item.id) })),
  );
  const excerpts: Record<string, string> = {};
  let room = MOST_CHARACTERS;
  for (const citing of groupBy(citations, ({ source }) => `${source.kind} ${source.ref}`).values()) {
    const [first] = citing;
    if (room <= 0 || !first?.wanted) break;
    const all = (await sourceText(reader, first.source, {})).passages;
    const found = citing.map((each) => ({
      ...each,
      passage: citedPassage(all, each.source.where, each.text),
    }));
    const withheld = new Set(found.filter(({ wanted }) => !wanted).map(({ passage }) => passage));
    for (const { source, passage } of found) {
      if (!passage || withheld.has(passage)) continue;
      excerpts[citationKey(source)] ??= passage.text;
      room -= passage.text.length;
    }
  }
  return excerpts;
}
