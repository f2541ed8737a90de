/** Which copies in `sources/` are versions of one document, and how one gives way to another. */
import { compare } from "../../../graph/canonical.js";
import { groupBy } from "../../../graph/group-by.js";
import { contentHash, documentId } from "../../../graph/ids.js";
import { nameOf } from "../../../graph/paths.js";
import type { SourceRecord } from "../../../graph/records.js";
import type { GraphReader } from "../../../replica/graph.js";
import { likenessOf } from "../../../text/revision.js";
import type { Draft } from "../../draft/draft.js";
import { projectTree } from "../../workspace/project-paths.js";
import type { Workspace } from "../../workspace/workspace.js";
import { removeCopy, wholePath } from "./conversations.js";
import { copyPath } from "./indexing.js";
import { takeBack } from "./upkeep.js";

/** Git ignores it. */
const REMOVED = "removed";

/** The records of every copy that is or was there. */
export async function copyRecords(graph: GraphReader): Promise<SourceRecord[]> {
  const records: SourceRecord[] = [];
  for (const { id, ref } of await graph.documents()) {
    const record =
      id !== documentId(ref) && /^\w+$/.test(id) && (await graph.record<SourceRecord>("source", id));
    if (record) records.push(record);
  }
  return records;
}

/** Empty for a copy that was replaced, removed or purged. */
export function textOfCopy(ws: Workspace, id: string): string {
  return String(ws.store.disk.readBytes(copyPath(ws, id)) ?? "").trim();
}

/** What all versions of a document share. A first version needs no field for it. */
export function originOf({ id, origin }: SourceRecord): string {
  return typeof origin === "string" && origin ? origin : contentHash(`copy ${id}`);
}

/** A browser saves a second download as `plan (1).md`. */
export function bareName(ref: string): string {
  return nameOf(ref)
    .replace(/ \(\d+\)(?=\.\w+$)/, "")
    .toLowerCase();
}

/** The copies that a text of this name may be a revision of, the likeliest first. Two folders tell namesakes apart. */
export function namesakesOf(
  ws: Workspace,
  named: readonly SourceRecord[],
  { ref, text }: { ref: string; text: string },
): { source: SourceRecord; likeness: number }[] {
  const folderOf = (name = ""): string => name.slice(0, name.lastIndexOf("/") + 1).toLowerCase();
  return named
    .filter((source) => !folderOf(ref) || !folderOf(source.ref) || folderOf(ref) === folderOf(source.ref))
    .map((source) => ({ source, earlier: textOfCopy(ws, source.id) }))
    .filter(({ earlier }) => earlier)
    .map(({ source, earlier }) => ({ source, likeness: likenessOf(earlier, text) }))
    .sort((a, b) => b.likeness - a.likeness || byAge(b.source, a.source));
}

function byAge(a: SourceRecord, b: SourceRecord): number {
  return compare(a.at ?? "", b.at ?? "") || compare(a.id, b.id);
}

export function removedPath(ws: Workspace, id: string): string {
  return ws.store.path(`${REMOVED}/${id}.md`);
}

/** No record tells any more what a removed text states, so a purge takes them all. */
export function eraseRemoved(ws: Workspace): void {
  const { disk } = ws.store;
  for (const file of disk.list(ws.store.path(REMOVED))) disk.remove(file);
}

/** Keeps a copy's text on this machine, for `restoreDocument`. */
export function setAside(ws: Workspace, id: string): void {
  const { disk } = ws.store;
  const text = textOfCopy(ws, id);
  const whole = wholePath(ws, text);
  if (text) disk.write(removedPath(ws, id), (whole && disk.read(whole)) || text);
}

/**
 * Takes back what these copies said, and then their text. One that git tracks is emptied, not deleted: git would take
 * the next version for a rename, and two branches that each made one would conflict. Call it under the lock.
 *
 * @param fill Drafts the rest of the write, and gives the ids.
 */
export async function retireCopies(ws: Workspace, fill: (draft: Draft) => Promise<string[]>): Promise<void> {
  const { result: retired } = await ws.write(async (draft) => {
    const ids = await fill(draft);
    const tracked = ids.length ? (await projectTree(ws)).ours : new Set();
    const retired = ids.map((id) => {
      const path = copyPath(ws, id);
      return { id, path, emptied: tracked.has(path) && ws.store.disk.exists(path) };
    });
    for (const { id, emptied } of retired) await takeBack(draft, id, emptied);
    return retired;
  });
  for (const { path, emptied } of retired) removeCopy(ws, path, emptied);
}

/** Where branches each revised one document, the later revision stands, in every clone. Gives whether any did. */
export async function settleVersions(ws: Workspace): Promise<boolean> {
  const outdated: string[] = [];
  for (const versions of groupBy(await copyRecords(ws.replica.graph), originOf).values()) {
    const standing = versions.length > 1 ? versions.filter(({ id }) => textOfCopy(ws, id)) : [];
    for (const { id, ref } of standing.sort(byAge).slice(0, -1)) {
      ws.report.warn(
        `${ref} was revised twice, and the later revision stands. \`context-graph documents restore ${id.slice(0, 8)}\` keeps the other too.`,
      );
      setAside(ws, id);
      outdated.push(id);
    }
  }
  if (outdated.length) await ws.locked(() => retireCopies(ws, async () => outdated));
  return outdated.length > 0;
}
