import { anchorsOf } from "../../../extract/commit/anchors.js";
import { isNoise } from "../../../extract/commit-rules.js";
import { modelWorth } from "../../../extract/model/shortlist.js";
import { holds } from "../../../graph/paths.js";
import { isModelRead } from "../../../graph/readers.js";
import type { SourceRecord } from "../../../graph/records.js";
import { commitSource } from "../../../sources/commit/history.js";
import { commitRecord } from "../../../sources/commit/kind.js";
import { projectTree } from "../../workspace/project-paths.js";
import type { Workspace } from "../../workspace/workspace.js";
import { isSettled } from "./seen.js";
import type { Selection, Unread } from "./unread.js";

const REVERTED = /This reverts commit ([0-9a-f]{7,40})/g;

/** The newest first, so that among equals they are read first. */
export async function unreadCommits(
  ws: Workspace,
  { force, side }: Selection,
  shortlist: boolean,
): Promise<Unread[]> {
  const { graph, history } = await ws.read();
  const tree = await projectTree(ws);
  const unread = new Map<string, Unread>();
  const total = await history.count();
  let done = 0;
  for await (const batch of history.commits()) {
    for (const commit of batch) {
      if (commit.side && !side?.has(commit.sha)) continue;
      // Read alone, a commit that was later reverted would pass for a decision that holds.
      for (const [, sha = ""] of commit.message.matchAll(REVERTED))
        unread.delete((await history.commit(sha))?.id ?? "");
      const known = await graph.record<SourceRecord>("source", commit.id);
      if ((isModelRead(known) && !force) || (await isSettled(graph, known))) continue;
      const worth = shortlist ? modelWorth(commit) : Number(!isNoise(commit));
      if (worth === 0) continue;
      const { commit: _, ...source } = commitSource(commit);
      const lives = commit.changes.some(({ path }) => holds(tree, path));
      unread.set(commit.id, {
        ...source,
        record: commitRecord(commit),
        content: commit.id,
        // Its files may only have moved, so it goes to the back and not out.
        worth: lives ? worth : worth / 10,
        anchors: (text) => anchorsOf(commit.changes, text),
      });
    }
    done += batch.length;
    ws.report.progress("Shortlisting commits", done, total);
  }
  return [...unread.values()].reverse();
}
