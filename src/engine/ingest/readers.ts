import type { Tree } from "../../git/tree.js";
import { COMMIT } from "../../sources/commit/kind.js";
import { DOCUMENT } from "../../sources/document/kind.js";
import type { Kind } from "../../sources/kind.js";
import { kindsWith } from "../../sources/kinds.js";
import { NEO4J } from "../../sources/neo4j/kind.js";
import { NOTE } from "../../sources/note/kind.js";
import { followsNeo4j } from "../neo4j/access.js";
import type { Workspace } from "../workspace/workspace.js";
import { trackDocuments } from "./documents/documents.js";
import { indexedTip } from "./history.js";
import { type MineOptions, mineHistory } from "./mine.js";
import type { Selection, Unread } from "./model/unread.js";

/** What the rules made of the sources of one kind. */
interface MinedKind {
  commits?: number;
  /** How many sources other than commits they read. */
  documents?: number;
  passedOver?: number;
  /** The ids of the new items. */
  items: string[];
}

/** All that the engine asks of a kind of source. */
interface Reader {
  /** Runs the rules on what is new since this clone last read the kind. */
  mine?(ws: Workspace, tree: Tree, options: MineOptions): Promise<MinedKind>;
  /** What a language model has yet to read. */
  unread?(ws: Workspace, selection: Selection, shortlist: boolean): Promise<Unread[]>;
}

const OWN_READERS = new Map<Kind, Reader>()
  .set(COMMIT, {
    async mine(ws, _tree, options) {
      const mined = await mineHistory(ws, options);
      ws.replica.memos.set("mined", indexedTip(ws) ?? "");
      return mined;
    },
    unread: async (...asked) => (await import("./model/unread-commits.js")).unreadCommits(...asked),
  })
  .set(DOCUMENT, {
    mine: (ws, tree, { force }) => trackDocuments(ws, tree, force),
    unread: async (...asked) => (await import("./model/unread-documents.js")).unreadDocuments(...asked),
  })
  .set(NEO4J, {
    async mine(ws, _tree, { source }) {
      if (source) await (await import("../neo4j/pull.js")).pullFromNeo4j(ws);
      else if (followsNeo4j(ws)) await (await import("../neo4j/unasked.js")).pullUnasked(ws);
      return { items: [] };
    },
  })
  .set(NOTE, {
    unread: async (ws, selection) => (await import("./model/unread-notes.js")).unreadNotes(ws, selection),
  });

/** An adapter's copies reach a model with the documents, so that a clone without the adapter reads them too. */
function adapterReader(kind: Kind): Reader {
  return {
    mine: async (ws, tree, options) =>
      (await import("./adapters/run.js")).runAdapter(ws, tree, kind, options),
  };
}

export function readerOf(kind: Kind): Reader {
  return OWN_READERS.get(kind) ?? adapterReader(kind);
}

/** Every kind that this workspace reads, or those that `ingest --source` calls `adapter`. */
export function kindsOf(ws: Workspace, adapter?: string): Kind[] {
  return kindsWith(ws.plugins.adapters).filter((kind) => !adapter || kind.adapter === adapter);
}

/**
 * Documents come before commits, and notes last: the order in which equals are read.
 * @param shortlist Whether to leave out the commits that are not worth paying for.
 */
export async function findUnread(ws: Workspace, selection: Selection, shortlist = true): Promise<Unread[]> {
  const wanted = selection.notesOf ? NOTE.name : selection.only ? DOCUMENT.name : selection.kind;
  const found: Unread[][] = [];
  for (const kind of kindsOf(ws).toReversed()) {
    if (!wanted || wanted === kind.name)
      found.push((await readerOf(kind).unread?.(ws, selection, shortlist)) ?? []);
  }
  return found.flat();
}
