import type { Claim } from "../../duplicates/claim.js";
import type { Difference } from "../../duplicates/compare.js";
import { conflictBetween } from "../../duplicates/conflict.js";
import { UserError } from "../../errors.js";
import type { ItemRecord } from "../../graph/records.js";
import type { Item } from "../../graph/standing.js";
import type { Wording } from "../../replica/search.js";
import { findItem } from "../draft/lookup.js";
import { type RestsOn, refuseChanged } from "../draft/seen.js";
import { checkCount } from "../explore/network.js";
import { readGraph } from "../read/inspect.js";
import type { Workspace } from "../workspace/workspace.js";
import { claimOfItem } from "./claims.js";
import { type Earlier, nearBefore, restoredBefore, wordedAlikeBefore } from "./conflict-candidates.js";
import { isDismissed, keepApart } from "./likeness.js";

/** An item is paired with at most this many earlier ones, so that a series of like facts is not listed squared. */
const MOST_PAIRS = 2;
/** How many of each kind of candidate are compared with an item. */
const MOST_TRIED = 4;
const KEPT_CLAIMS = 5000;

export interface Conflict {
  /** The older first. */
  items: [Item, Item];
  /** Empty if they seem to say the same, as when two branches each added a wording. */
  differences: Difference[];
}

export interface ConflictOptions {
  limit?: number;
  /** Compare by words alone, and load no model. */
  quick?: boolean;
}

/** One commit or document that states both means both, as in a list of like rules. */
function shareSource(a: Item, b: Item): boolean {
  return a.sources.some(
    ({ kind, ref, copy }) =>
      kind !== "note" && b.sources.some((other) => other.ref === ref && other.copy === copy),
  );
}

/** Pairs of shown items that are at odds or say the same, the latest first. Nothing is stored, so a settled pair is gone. */
export async function conflicts(
  ws: Workspace,
  options: ConflictOptions = {},
): Promise<{ conflicts: Conflict[]; total: number }> {
  const limit = checkCount("limit", options.limit, 50, 1e9);
  const { graph, search, vectors } = await readGraph(ws);
  const wordings = await search.wordings();
  const restored = await restoredBefore(graph, wordings);
  const near: Earlier =
    options.quick || wordings.length < 2 ? new Map() : await nearBefore(ws, vectors, wordings);
  const candidates = [restored, near, ...(await wordedAlikeBefore(graph, wordings))];
  const claims = new Map<number, { record: ItemRecord; claim: Claim }>();
  const read = async (at: number): Promise<{ record: ItemRecord; claim: Claim }> => {
    const known = claims.get(at);
    if (known) return known;
    if (claims.size > KEPT_CLAIMS) claims.clear();
    const record = (await graph.record<ItemRecord>("item", (wordings[at] as Wording).id)) as ItemRecord;
    claims.set(at, { record, claim: await claimOfItem(graph, record) });
    return read(at);
  };
  const found: Conflict[] = [];
  let total = 0;
  for (const at of [...new Set(candidates.flatMap((each) => [...each.keys()]))].sort((a, b) => b - a)) {
    const newer = await read(at);
    const most = total + MOST_PAIRS;
    for (const other of new Set(candidates.flatMap((each) => each.get(at)?.slice(0, MOST_TRIED) ?? []))) {
      if (total === most) break;
      const older = await read(other);
      if (isDismissed(older.record, newer.record)) continue;
      const judged = conflictBetween(older.claim, newer.claim, near.get(at)?.includes(other));
      const wasReplaced = restored.get(at)?.includes(other);
      const differences = judged ?? (wasReplaced ? ["wording" as const] : undefined);
      if (!differences) continue;
      const [a, b] = [await graph.item(older.record.id), await graph.item(newer.record.id)];
      if (!a || !b || (shareSource(a, b) && !wasReplaced)) continue;
      if (total++ < limit) found.push({ items: [a, b], differences });
    }
  }
  return { conflicts: found, total };
}

/** Says that two items both hold, which takes the pair off everyone's list. */
export async function dismissConflict(
  ws: Workspace,
  a: string,
  b: string,
  { seen }: RestsOn = {},
): Promise<{ ids: string[]; file?: string }> {
  const { result: ids, file } = await ws.write(async (draft) => {
    await refuseChanged(draft.graph, seen);
    const [one, other] = [await findItem(draft.graph, a), await findItem(draft.graph, b)];
    if (one.id === other.id) throw new UserError(`Both are item ${one.id}.`, "Give the two ids of a pair.");
    await keepApart(draft, one.id, other.id);
    return [one.id, other.id];
  });
  return { ids, file };
}
