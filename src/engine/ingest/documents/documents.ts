import type { Tree } from "../../../git/tree.js";
import { contentHash } from "../../../graph/ids.js";
import type { SourceRecord } from "../../../graph/records.js";
import { hasRead } from "../../draft/draft.js";
import type { Workspace } from "../../workspace/workspace.js";
import type { DocumentFile, PresentDocument } from "./file.js";
import { presentDocuments } from "./indexing.js";
import type { LoadedDocument, OnBadFile } from "./loading.js";
import type { ExtractedDocument } from "./readings.js";

export interface Tracked {
  /** How many documents the rules read. */
  documents: number;
  /** The ids of the new items. */
  items: string[];
}

export interface ReadOptions {
  force?: boolean;
  /** Documents that were asked for by name. */
  named?: readonly DocumentFile[];
  /** Decision records are read again even if none of them changed. */
  reviewAdrs?: boolean;
  onBadFile?: OnBadFile;
}

const MOST_DOUBTS = 10;

function warnOfDoubts(ws: Workspace, doubts: readonly string[]): void {
  for (const doubt of doubts.slice(0, MOST_DOUBTS))
    ws.report.warn(`${doubt}, so it gives no items. Give it one status, such as Accepted or Rejected.`);
  const rest = doubts.slice(MOST_DOUBTS);
  if (rest.length) ws.report.warn(`The status is unclear in ${rest.length} more. --verbose names them.`);
  for (const doubt of rest) ws.report.detail(`${doubt}.`);
}

/** Runs the rules on those of `wanted` that the graph has not read as they are now. */
export async function readDocuments(
  ws: Workspace,
  tree: Tree,
  { wanted, present }: { wanted: readonly PresentDocument[]; present: readonly PresentDocument[] },
  { force, named = [], reviewAdrs, onBadFile }: ReadOptions,
): Promise<Tracked> {
  if (!wanted.length && !reviewAdrs) return { documents: 0, items: [] };
  const { loadDocuments } = await import("./loading.js");
  const { DocumentReadings } = await import("./readings.js");
  const { graph } = ws.replica;
  const wantedIds = new Set(wanted.map(({ id }) => id));
  const otherAdrs = present.filter(({ id, row }) => row?.standing && !wantedIds.has(id));
  const readings = new DocumentReadings(
    ws,
    tree,
    [...wanted, ...otherAdrs].map(({ path }) => path),
    new Set(named.map(({ id }) => id)),
  );
  const adrs: ExtractedDocument[] = [];
  const doubts: string[] = [];
  let documents = 0;
  let review = reviewAdrs;
  for await (const batch of loadDocuments(ws, wanted, onBadFile)) {
    const unread: LoadedDocument[] = [];
    for (const loaded of batch) {
      if (force || !hasRead(await graph.record<SourceRecord>("source", loaded.id), loaded.text))
        unread.push(loaded);
    }
    documents += unread.filter(({ text }) => text).length;
    adrs.push(...(await readings.extract(batch.filter(({ adr }) => adr))));
    for (const { ref, adr } of unread) if (adr?.doubt) doubts.push(`${ref} ${adr.doubt}`);
    review ||= unread.some(({ adr }) => adr);
    if (unread.length) await readings.write(await readings.extract(unread.filter(({ adr }) => !adr)));
    // A paused loop still holds its variables while the next batch is parsed.
    batch.length = unread.length = 0;
  }
  if (review) {
    for await (const batch of loadDocuments(ws, otherAdrs)) adrs.push(...(await readings.extract(batch)));
    await readings.write(adrs.sort((a, b) => (a.ref < b.ref ? -1 : 1)));
  }
  warnOfDoubts(ws, doubts);
  ws.refreshed();
  const revisionOf = async (id: string): Promise<[string, string]> => [
    id,
    (await graph.record<SourceRecord>("source", id))?.rev?.[1] ?? "",
  ];
  ws.replica.documentIndex.settle(await Promise.all([...wantedIds].map(revisionOf)));
  return { documents, items: readings.items };
}

/** Whether the graph may lack a reading of the file as it is now. */
async function mayBeUnread(ws: Workspace, { id, row }: PresentDocument): Promise<boolean> {
  if (!row) return true;
  if (!row.hash) return false;
  const source = await ws.replica.graph.record<SourceRecord>("source", id);
  return (source ? source.rev?.[1] : "") !== row.settled;
}

/** Reads the tracked documents and manifests that changed, and takes back what is gone. */
export async function trackDocuments(ws: Workspace, tree: Tree, force = false): Promise<Tracked> {
  let present = await presentDocuments(ws, tree);
  const state = (): string =>
    contentHash(
      [ws.refreshed().generation, tree.hash, ...present.map(({ fingerprint }) => fingerprint)].join(),
    );
  if (!force && ws.replica.memos.get("documents") === state()) return { documents: 0, items: [] };

  const { takeBackMissing, readManifests } = await import("./upkeep.js");
  if (await (await import("./versions.js")).settleVersions(ws)) present = await presentDocuments(ws, tree);
  const { moved, withdrawn } = await takeBackMissing(ws, tree, present);
  if (moved.length) present = await presentDocuments(ws, tree, moved);
  const wanted: PresentDocument[] = [];
  for (const file of present) {
    if (!tree.unmerged.has(file.path) && (force || (await mayBeUnread(ws, file)))) wanted.push(file);
  }
  const tracked = await readDocuments(
    ws,
    tree,
    { wanted, present },
    { force, named: moved, reviewAdrs: withdrawn > 0 },
  );
  await readManifests(ws, tree);
  ws.replica.memos.set("documents", state());
  return tracked;
}

/** Every document that may be taken as advice, redacted, with the record that a reading of it is written under. */
export async function* currentDocuments(
  ws: Workspace,
): AsyncGenerator<
  { source: SourceRecord } & Pick<LoadedDocument, "text" | "whole" | "passages" | "document">
> {
  const { loadDocuments } = await import("./loading.js");
  const { globsOf } = await import("./readings.js");
  const readable = (await presentDocuments(ws)).filter(({ row }) => row?.hash !== "");
  for await (const batch of loadDocuments(ws, readable)) {
    for (const { id, ref, text, whole, passages, adr, document } of batch) {
      const known = await ws.replica.graph.record<SourceRecord>("source", id);
      if (!text || known?.superseded || (adr && adr.status !== "accepted")) continue;
      yield {
        source: {
          kind: "source",
          id,
          type: known?.type ?? "document",
          ref,
          at: known?.at,
          globs: globsOf(document, known),
        },
        text,
        whole,
        passages,
        document,
      };
    }
  }
}
