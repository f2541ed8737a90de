import { anchorsOf } from "../../../extract/document/anchors.js";
import type { Passage } from "../../../extract/document/outline.js";
import { bare } from "../../../extract/model/grounding.js";
import { holds } from "../../../graph/paths.js";
import { isModelRead } from "../../../graph/readers.js";
import type { SourceRecord } from "../../../graph/records.js";
import { hasRead } from "../../draft/draft.js";
import { projectTree } from "../../workspace/project-paths.js";
import type { Workspace } from "../../workspace/workspace.js";
import { currentDocuments } from "../documents/documents.js";
import { isSettled, itemsSeenBy } from "./seen.js";
import type { Selection, Unread } from "./unread.js";

/** A document shorter than this is a title or a link. */
const MIN_BYTES = 40;
/** A document of this length is worth half as much for each call that it takes. */
const LONG = 100_000;

export async function unreadDocuments(
  ws: Workspace,
  { only, force }: Selection,
  shortlist: boolean,
): Promise<Unread[]> {
  const { graph } = await ws.read();
  const tree = await projectTree(ws);
  const exists = (path: string): boolean => holds(tree, path);
  const wanted = only && new Set(only);
  const unread: Unread[] = [];
  for await (const { source: record, text, whole, passages } of currentDocuments(ws)) {
    const { id, type: kind = "document", ref = "", at } = record;
    if (wanted ? !wanted.has(id) : shortlist && Buffer.byteLength(whole ?? text) < MIN_BYTES) continue;
    const known = await graph.record<SourceRecord>("source", id);
    if (hasRead(known, text) && ((isModelRead(known) && !force) || (await isSettled(graph, known)))) continue;
    const about = Array.isArray(known?.paths) ? known.paths : [];
    const anchors = (statement: string): string[] => {
      const named = anchorsOf(ref, { text: statement }, exists);
      return named.length > 0 ? named : about;
    };
    const items = await itemsSeenBy(graph, known);
    const paths = new Set([
      ...items.flatMap((item) => item.paths ?? []),
      ...passages.flatMap((each) => anchors(each.text)),
    ]);
    const promise = items.length > 0 || known?.copy ? 0.7 : 0.25;
    unread.push({
      id,
      kind,
      ref,
      title: known?.title ?? ref,
      text: whole ?? text,
      at,
      url: known?.url,
      paths: [...paths].filter(exists),
      record,
      content: text,
      worth: promise / (1 + text.length / LONG),
      anchors,
      placeOf: (quote) => placeOf(quote, passages),
    });
  }
  return unread;
}

function placeOf(quote: string, passages: readonly Passage[]): string | undefined {
  const opening = bare(quote).slice(0, 40);
  return passages.find(({ text }) => bare(text).includes(opening))?.where;
}
