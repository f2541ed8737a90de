import { joinNetworks } from "../../../extract/entities.js";
import type { Extraction, FoundItem } from "../../../extract/extraction.js";
import { restates } from "../../../extract/model/grounding.js";
import { stampOf } from "../../../graph/join.js";
import { inferredBy } from "../../../graph/readers.js";
import {
  type EdgeRecord,
  type ItemRecord,
  isCategory,
  readsAsDocument,
  type SourceRecord,
} from "../../../graph/records.js";
import { type Draft, revisionHash } from "../../draft/draft.js";
import { itemsSeenBy } from "./seen.js";
import type { Unread } from "./unread.js";

/** All that a model, an agent or a plug-in found in one source, checked and redacted. */
export interface Finding extends Extraction {
  items: (FoundItem & { quote?: string })[];
  /** Types that the graph does not know, as `entity:Service` or `relation:deploys_to`. */
  proposed?: string[];
}

/** The least score of an item that a model thought worth writing. */
const MODEL_SCORE = 0.7;

/** Drafts a model's reading of a source, in place of the rules'. */
export async function keepFinding(
  draft: Draft,
  unread: Unread,
  model: string,
  found: Finding,
): Promise<void> {
  const { id } = unread;
  if (unread.kind === "note") {
    const seen = await draft.network(joinNetworks([found]));
    const known = await draft.current<SourceRecord>("source", id);
    const inferred = inferredBy(known);
    const kept = Object.entries(known?.saw ?? {}).filter(([each]) => !inferred.includes(each));
    const saw = Object.fromEntries([...seen.map((each) => [each, 1]), ...kept]);
    // Only a later revision takes back what the neural tier inferred.
    const rev: SourceRecord["rev"] = inferred.length
      ? [(known?.rev?.[0] ?? 0) + 1, revisionHash({ content: id, model })]
      : known?.rev;
    draft.add({ kind: "source", id, rev, saw });
    await draft.edit<SourceRecord>("source", id, { model, inferred: known?.inferred && [] }, 1);
  } else await replaceReading(draft, unread, model, found);
  if (found.proposed?.length) draft.add({ kind: "source", id, proposed: found.proposed });
}

async function replaceReading(draft: Draft, unread: Unread, model: string, found: Finding): Promise<void> {
  const { record, content } = unread;
  const network = joinNetworks([found]);
  const known = await draft.graph.record<SourceRecord>("source", record.id);
  const earlier = await itemsSeenBy(draft.graph, known);
  // The rules' entities and edges stay: they come from structure that a model is not asked about.
  const replaced = new Set([...earlier.map((item) => item.id), ...inferredBy(known)]);
  const others = Object.keys(known?.saw ?? {}).filter((seen) => !replaced.has(seen));
  const edges = await Promise.all(others.map((seen) => draft.graph.record<EdgeRecord>("edge", seen)));
  const fixed = earlier.filter((item) => isCurated(item) || edges.some((edge) => edge?.from === item.id));
  // A document's time moves with each edit, while what it says holds from when the rules first saw it.
  const since = readsAsDocument(unread.kind)
    ? (earlier.flatMap((item) => item.since ?? []).sort()[0] ?? unread.at)
    : undefined;
  const fresh = found.items
    .filter(({ text, quote }) => !fixed.some((item) => restates(item.text ?? "", `${text} ${quote ?? ""}`)))
    .map((item) => ({
      ...item,
      paths: item.paths.length > 0 ? item.paths : unread.anchors(item.text),
      since: item.since ?? since,
      score: item.score ?? Math.max(MODEL_SCORE, unread.worth),
      where: item.where ?? (item.quote && unread.placeOf?.(item.quote)),
    }));
  // A model that gave nothing usable may have overlooked the source, so it has nothing to replace the rules' with.
  const kept = (found.items.length > 0 ? fixed : earlier).flatMap(({ id: seen, text, category }) =>
    text && isCategory(category) ? [{ text, category, paths: [], where: known?.where?.[seen] }] : [],
  );
  const items = await draft.observe(
    record,
    { content, model },
    { ...network, items: [...fresh, ...kept] },
    others,
  );
  for (const [at, { quote }] of fresh.entries()) {
    const item = items?.[at];
    if (item && quote && draft.added.has(item.id)) draft.add({ kind: "item", id: item.id, quote });
  }
}

/** Whether a person has acted on it, or another item has taken its place. */
function isCurated(item: ItemRecord): boolean {
  const edited = ["text", "category"].some((field) => stampOf(item, field)[0] > 0);
  return edited || Boolean(item.pinned || item.forgotten || item.superseded);
}
