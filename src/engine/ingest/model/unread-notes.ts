import { isModelRead } from "../../../graph/readers.js";
import type { SourceRecord } from "../../../graph/records.js";
import type { Workspace } from "../../workspace/workspace.js";
import { itemsSeenBy } from "./seen.js";
import type { Selection, Unread } from "./unread.js";

/** A note is already an item, and gains only entities and edges. */
const NOTE_WORTH = 0.1;

export async function unreadNotes(ws: Workspace, { notesOf, force }: Selection): Promise<Unread[]> {
  const { graph } = await ws.read();
  const ids = notesOf
    ? new Set((await Promise.all(notesOf.map((id) => graph.observers(id)))).flat())
    : await graph.ids("source");
  const notes: Unread[] = [];
  for (const id of ids) {
    const record = await graph.record<SourceRecord>("source", id);
    if (record?.type !== "note" || (isModelRead(record) && !force)) continue;
    const [item] = await itemsSeenBy(graph, record);
    if (!item?.text || item.forgotten || item.superseded) continue;
    const source = {
      id,
      kind: "note" as const,
      ref: record.ref ?? "",
      title: "",
      text: item.text,
      paths: [],
    };
    notes.push({ ...source, record, content: id, worth: NOTE_WORTH, anchors: () => [] });
  }
  return notes;
}
