import { anchorsOf } from "../../extract/commit/anchors.js";
import { replacementTitle } from "../../extract/commit/dependencies.js";
import { headline } from "../../extract/commit/excerpt/headline.js";
import { subjectOf } from "../../extract/commit/message.js";
import { revertOf } from "../../extract/commit/reverts.js";
import type { SourceRecord } from "../../graph/records.js";
import type { Citation, Item } from "../../graph/standing.js";
import type { IndexedCommit } from "../../replica/history.js";
import type { Undoing } from "../../replica/local/mining-index.js";
import { fatesOf } from "../ingest/commits/reverts.js";
import { traceReverts } from "../ingest/commits/trace-reverts.js";
import { itemsSeenBy } from "../ingest/model/seen.js";
import type { Workspace } from "../workspace/workspace.js";

/** A commit as a source, with its subject. */
export function citationOf({ sha, at, author, message }: IndexedCommit): Citation & { title: string } {
  return { kind: "commit", ref: sha, at, by: author, title: subjectOf(message) };
}

/** The changes that a later commit took back and that have not come back, whether or not either became an item. */
export async function overruledChanges(ws: Workspace): Promise<Undoing[]> {
  await traceReverts(ws);
  return [...fatesOf(ws.replica.miningIndex.undoings()).values()].flatMap(
    ({ standing }) => standing[0] ?? [],
  );
}

export async function statesItem({ replica: { graph } }: Workspace, { id }: IndexedCommit): Promise<boolean> {
  return (await itemsSeenBy(graph, await graph.record<SourceRecord>("source", id))).length > 0;
}

/** The reverts that no item tells of, because they gave no reason. */
export async function untoldReverts(ws: Workspace): Promise<IndexedCommit[]> {
  await traceReverts(ws);
  const untold = new Map<string, IndexedCommit>();
  for (const { commit, replacement } of ws.replica.miningIndex.undoings())
    if (!replacement && revertOf(commit.message) && !(await statesItem(ws, commit)))
      untold.set(commit.sha, commit);
  return [...untold.values()];
}

/** A change that was taken back, told as an item although the graph has none. Its id is the commit's sha. */
export function overruledItem({ commit, target, replacement }: Undoing): Item {
  const subject = subjectOf(target.message);
  const title = (revertOf(subject) ? "" : headline(subject)) || subject;
  const text = replacement ? replacementTitle(replacement, title) : title;
  return {
    id: target.sha,
    text,
    category: "decision",
    paths: anchorsOf(target.changes, text),
    status: "superseded",
    observations: 1,
    confidence: 0.5,
    sources: [citationOf(target), citationOf(commit)],
    pinned: false,
    since: target.at,
    until: commit.at,
  };
}

/** What became of a commit, beyond what a query shows. */
export interface Aftermath {
  /** The ids of its items whose code is gone. */
  withdrawn?: string[];
  /** The change that it made or took back, if no item tells of that. */
  untold?: Item;
  overruledBy?: Citation & { title: string };
}

/**
 * By sha, for the commits that have one.
 * @param among Only these commits are sure to be there.
 */
export async function aftermaths(
  ws: Workspace,
  among?: ReadonlySet<string>,
): Promise<Map<string, Aftermath>> {
  const known = new Map<string, Aftermath>();
  if (among?.size === 0) return known;
  const note = (sha: string, news: Aftermath): unknown => known.set(sha, { ...news, ...known.get(sha) });
  const { graph } = ws.replica;
  for (const id of await graph.markedStale()) {
    const item = await graph.item(id);
    for (const { kind, ref } of item?.status === "withdrawn" ? item.sources : [])
      if (kind === "commit") known.set(ref, { withdrawn: [...(known.get(ref)?.withdrawn ?? []), id] });
  }
  for (const undoing of await overruledChanges(ws)) {
    const { commit, target, replacement } = undoing;
    note(target.sha, { overruledBy: citationOf(commit) });
    if (among && !among.has(commit.sha) && !among.has(target.sha)) continue;
    const told = (await statesItem(ws, target)) || (!replacement && (await statesItem(ws, commit)));
    for (const { sha } of [commit, target]) note(sha, { untold: told ? undefined : overruledItem(undoing) });
  }
  return known;
}
