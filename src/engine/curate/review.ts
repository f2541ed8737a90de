import type { ItemRecord } from "../../graph/records.js";
import type { Item } from "../../graph/standing.js";
import { findItem } from "../draft/lookup.js";
import { refuseChanged, type Seen } from "../draft/seen.js";
import { readGraph } from "../read/inspect.js";
import { projectPath } from "../workspace/project-paths.js";
import type { Workspace } from "../workspace/workspace.js";
import { refuseHidden } from "./confirm.js";

export interface ReviewQueue {
  /** Items whose code has changed, the best first. */
  stale: Item[];
  /** Items that were mined or written by an agent, and that no person has accepted. The best first. */
  waiting: Item[];
  /** Whether views and hooks leave out the waiting ones. */
  heldBack: boolean;
}

export interface Accepted {
  /** The items that were not accepted before. */
  ids: string[];
  /** The inbox file to commit; absent if there were none. */
  file?: string;
}

/** What a person has yet to look at, in the whole project or about one file or folder. */
export async function reviewQueue(ws: Workspace, about?: string): Promise<ReviewQueue> {
  const { graph } = await readGraph(ws);
  const path = about && projectPath(ws, about);
  const isStale = ({ status }: Item): boolean => status === "stale";
  return {
    stale: (await graph.items({ path })).filter(isStale),
    waiting: (await graph.items({ path, accepted: false })).filter((item) => !isStale(item)),
    heldBack: ws.settings.requireReview,
  };
}

/** Records that a person wants these items shared. It does not vouch for them: one whose code goes is still withdrawn. */
export async function accept(
  ws: Workspace,
  prefixes: readonly string[],
  seen?: readonly Seen[],
): Promise<Accepted> {
  const { result: ids, file } = await ws.write(async (draft) => {
    await refuseChanged(draft.graph, seen);
    const time = ws.now();
    const changed: string[] = [];
    for (const prefix of prefixes) {
      const item = await findItem(draft.graph, prefix);
      refuseHidden(item);
      if (await draft.edit<ItemRecord>("item", item.id, { accepted: true }, time)) changed.push(item.id);
    }
    return changed;
  });
  return { ids, file };
}
