import { branchFingerprint } from "../../git/branch-fingerprint.js";
import { indexFingerprint } from "../../git/documents.js";
import { readTree, type Tree } from "../../git/tree.js";
import { contentHash } from "../../graph/ids.js";
import { indexDocuments } from "../ingest/documents/indexing.js";
import { indexedTip, indexHistory } from "../ingest/history.js";
import type { Workspace } from "../workspace/workspace.js";

const MEMO = "searchable history";
const COMMENTS_TREE = "comments of tree";
const COMMENTS_INDEX = "comments of index";

async function followBranch(ws: Workspace): Promise<void> {
  const { branch } = ws.settings;
  const refs = ws.git && branch && branchFingerprint(ws.git, branch);
  const state = (): string => contentHash(`${refs} ${indexedTip(ws)}`);
  if (refs && ws.replica.memos.get(MEMO) === state()) return;
  await indexHistory(ws, undefined, true);
  if (refs) ws.replica.memos.set(MEMO, state());
}

/** Brings the searchable code comments up to `tree`. */
export async function followComments(ws: Workspace, tree: Tree): Promise<void> {
  const state = `${tree.hash} ${ws.settings.excludeDocuments}`;
  if (!ws.git || ws.external || ws.replica.memos.get(COMMENTS_TREE) === state) return;
  // If this is cut short, the comments are those of no tree.
  ws.replica.memos.set(COMMENTS_TREE, "");
  const { readComments } = await import("./comment-indexing.js");
  if (await readComments(ws, ws.git, tree)) ws.replica.memos.set(COMMENTS_TREE, state);
}

/** Gives the tree if it had to be read, so that nothing else lists it again. */
async function followIndex(ws: Workspace): Promise<Tree | undefined> {
  if (!ws.git || ws.external) return undefined;
  const state = `${indexFingerprint(ws.git)} ${ws.settings.excludeDocuments}`;
  if (ws.replica.memos.get(COMMENTS_INDEX) === state) return undefined;
  const tree = await readTree(ws.git);
  await followComments(ws, tree);
  ws.replica.memos.set(COMMENTS_INDEX, state);
  return tree;
}

/**
 * Brings the passages up to the work tree and the default branch. It starts no process if neither has changed.
 * @param quick Leaves new commits and code comments for later.
 */
export async function makeSearchable(ws: Workspace, quick = false): Promise<void> {
  await ws.checked(quick ? "documents" : "passages", async () => {
    if (!ws.store.isPrepared()) return;
    const tree = quick ? undefined : await followIndex(ws);
    if (!quick) await followBranch(ws);
    await indexDocuments(ws, tree);
  });
}
