import { NOTE_LENGTH } from "../../../extract/document-rules.js";
import { commitParagraphs, documentParagraphs } from "../../../extract/neural/source-network.js";
import { isModelRead } from "../../../graph/readers.js";
import type { SourceRecord } from "../../../graph/records.js";
import { hasRead } from "../../draft/draft.js";
import type { Workspace } from "../../workspace/workspace.js";
import { currentDocuments } from "../documents/documents.js";
import { isSettled } from "../model/seen.js";
import type { Selection } from "../model/unread.js";
import { unreadNotes } from "../model/unread-notes.js";

/** A source that awaits the neural tier. Its text is redacted. */
export interface Prose {
  record: SourceRecord;
  /** What its revision is a hash of. */
  content: string;
  paragraphs: string[];
  /** It is a note or a short pasted text. */
  deliberate: boolean;
}

/** Whether the tier may read it: no model has, or with `force`, no better one. */
export function isOpen(known: SourceRecord | undefined, force = false): boolean {
  return force ? !isModelRead(known) : !known?.model;
}

async function* documents(ws: Workspace, { only, force }: Selection): AsyncGenerator<Prose> {
  const { graph } = await ws.read();
  for await (const { source: record, text, document } of currentDocuments(ws)) {
    if (only && !only.includes(record.id)) continue;
    const known = await graph.record<SourceRecord>("source", record.id);
    if (!isOpen(known, force) || (known && !hasRead(known, text)) || (await isSettled(graph, known)))
      continue;
    const deliberate = Boolean(known?.copy) && text.length <= NOTE_LENGTH;
    yield { record, content: text, paragraphs: documentParagraphs(document.blocks), deliberate };
  }
}

/** Only an item is checked against the code, so a commit with no active one may tell of what is long gone. */
async function* commits(ws: Workspace, { force }: Selection): AsyncGenerator<Prose> {
  const { graph, history } = await ws.read();
  for (const { id, ref, gone } of await graph.sources("commit")) {
    const record = await graph.record<SourceRecord>("source", id);
    if (gone || !record || !isOpen(record, force)) continue;
    const items = await Promise.all(Object.keys(record.saw ?? {}).map((seen) => graph.item(seen)));
    const commit = items.some((item) => item?.status === "active") && (await history.commit(ref));
    if (commit)
      yield { record, content: id, paragraphs: commitParagraphs(commit.message), deliberate: false };
  }
}

async function* notes(ws: Workspace, selection: Selection): AsyncGenerator<Prose> {
  for (const { record, content, text } of await unreadNotes(ws, selection))
    if (isOpen(record, selection.force)) yield { record, content, paragraphs: [text], deliberate: true };
}

export async function unreadProse(ws: Workspace, selection: Selection): Promise<Prose[]> {
  const wanted = selection.notesOf ? "note" : selection.only ? "document" : selection.kind;
  const found: Prose[] = [];
  for (const [kind, read] of Object.entries({ note: notes, document: documents, commit: commits }))
    if (!wanted || wanted === kind) for await (const prose of read(ws, selection)) found.push(prose);
  return found;
}
