import { stampOf } from "../../../graph/join.js";
import type { ItemRecord, SourceRecord } from "../../../graph/records.js";
import type { PastCommit } from "../../../guard/history/history.js";
import { purposeOf } from "../../../guard/history/purpose.js";
import type { GraphReader } from "../../../replica/graph.js";

export interface Overruling {
  /** Every item of the lesson was forgotten, purged or superseded. */
  retired: boolean;
  /** What its item was edited to, which is to be quoted in place of the author's words. */
  correction?: string;
}

async function recordsOf(graph: GraphReader, id: string | undefined): Promise<ItemRecord[]> {
  const source = id ? await graph.record<SourceRecord>("source", id) : undefined;
  const records = await Promise.all(
    Object.keys(source?.saw ?? {}).map((each) => graph.record<ItemRecord>("item", each)),
  );
  return records.filter((record) => record !== undefined);
}

/** What the team has made of the items from a commit, or else from the pull request that gives its reason. */
export async function overrulingOf(graph: GraphReader, commit: PastCommit): Promise<Overruling> {
  let items = await recordsOf(graph, commit.id);
  if (!items.length && commit.request && purposeOf(commit).fromRequest) {
    const request = (await graph.sources("pull-request")).find(({ ref }) => ref === commit.request?.ref);
    items = await recordsOf(graph, request?.id);
  }
  const standing = items.filter(
    ({ purged, forgotten, superseded, until }) => !purged && !forgotten && !(superseded && until),
  );
  return {
    retired: items.length > 0 && !standing.length,
    correction: standing.find((item) => stampOf(item, "text")[0] > 0)?.text,
  };
}
