import { NotFoundError, UserError } from "../../errors.js";
import { compare } from "../../graph/canonical.js";
import type { SourceRecord } from "../../graph/records.js";
import { isShown } from "../../graph/standing.js";
import type { GraphReader, Page } from "../../replica/graph.js";
import { readGraph } from "../read/inspect.js";
import type { Workspace } from "../workspace/workspace.js";
import { indexDocuments } from "./documents/indexing.js";
import { isTakenBack } from "./documents/upkeep.js";
import { copyRecords, removedPath, retireCopies, setAside } from "./documents/versions.js";
import { type Ingested, ingestCopy } from "./ingest-documents.js";

/** A document that was uploaded, pasted, or ingested from outside the repository. */
export interface StoredDocument {
  id: string;
  ref: string;
  /** When it was stored. */
  at?: string;
  /** The ids of the shown items that it states. */
  items: string[];
}

export interface RemovedDocument extends StoredDocument {
  /** Those of its items that stay, because a person or another source stands behind them. */
  kept: string[];
}

async function shownAmong(graph: GraphReader, ids: readonly string[]): Promise<string[]> {
  const items = await Promise.all(ids.map((id) => graph.item(id)));
  return items.flatMap((item) => (item && isShown(item.status) ? item.id : []));
}

async function described(
  graph: GraphReader,
  { id, ref = "", at, saw = {} }: SourceRecord,
): Promise<StoredDocument> {
  return { id, ref, at, items: await shownAmong(graph, Object.keys(saw)) };
}

async function standing(graph: GraphReader): Promise<SourceRecord[]> {
  return (await copyRecords(graph)).filter((source) => source.type === "document" && !isTakenBack(source));
}

function theOne(among: readonly SourceRecord[], typed: string, none: NotFoundError): SourceRecord {
  const name = typed.trim();
  const named = among.filter(({ ref }) => ref === name);
  const found = named.length
    ? named
    : among.filter(({ id }) => name.length >= 4 && id.startsWith(name.toLowerCase()));
  if (!found[0]) throw none;
  if (found.length === 1) return found[0];
  const choices = found.slice(0, 10).map(({ id, at }) => `${id.slice(0, 8)} (${at})`);
  throw new UserError(
    `"${name}" names ${found.length} documents.`,
    `Give the id of one: ${choices.join(", ")}.`,
  );
}

/** The newest first. `total` ignores the page. */
export async function storedDocuments(
  ws: Workspace,
  { offset = 0, limit = Infinity }: Page = {},
): Promise<{ documents: StoredDocument[]; total: number }> {
  const { graph } = await readGraph(ws);
  const all = (await standing(graph)).sort(
    (a, b) => compare(b.at ?? "", a.at ?? "") || compare(a.ref ?? "", b.ref ?? ""),
  );
  const page = all.slice(offset, offset + limit);
  return { documents: await Promise.all(page.map((each) => described(graph, each))), total: all.length };
}

/** Takes a stored document away, with its passages and the items that nothing else stands behind. */
export function removeDocument(ws: Workspace, nameOrId: string): Promise<RemovedDocument> {
  return ws.locked(async () => {
    const { graph } = await ws.read();
    const none = new NotFoundError(
      `No stored document has the name or id "${nameOrId}".`,
      "`context-graph documents` lists them. To leave out a file of the repository, add it to excludeDocuments.",
    );
    const document = await described(graph, theOne(await standing(graph), nameOrId, none));
    setAside(ws, document.id);
    await retireCopies(ws, async () => [document.id]);
    await indexDocuments(ws);
    return { ...document, kept: await shownAmong((await ws.read()).graph, document.items) };
  });
}

/** Stores again a document that this clone removed or replaced, beside any other of its name. */
export async function restoreDocument(ws: Workspace, nameOrId: string): Promise<Ingested> {
  const { disk } = ws.store;
  const removed = (await copyRecords((await ws.read()).graph)).filter(({ id }) =>
    disk.exists(removedPath(ws, id)),
  );
  const none = new NotFoundError(
    `This clone has removed or replaced no document with the name or id "${nameOrId}".`,
    "Ingest it again. If it was committed, git history has it in .context-graph/sources.",
  );
  const { id, ref = "", title, at } = theOne(removed, nameOrId, none);
  return ingestCopy(ws, { ref, title, at, text: disk.read(removedPath(ws, id)) ?? "" });
}
