import { isAncestor } from "../../git/log.js";
import { underWay } from "../workspace/readiness.js";
import type { Workspace } from "../workspace/workspace.js";
import type { Mirror } from "./mirror.js";

/** How far along the default branch a clone or a mirror is. Empty for a graph that is not kept in git. */
export type Position = Pick<Mirror, "commit" | "committed">;

/** Why the work tree is not the default branch's, if it is not. */
export async function offDefaultBranch(ws: Workspace): Promise<string | undefined> {
  const branches = ws.external ? undefined : await ws.branches();
  if (!branches || branches.onMain) return underWay(ws);
  return `${branches.current ? `This is ${branches.current}` : "HEAD is detached"}, and Neo4j mirrors ${branches.main}.`;
}

/** Commits that only this clone has do not count: no other clone could ever catch up with them. */
export async function positionOf(ws: Workspace): Promise<Position> {
  const { head, upstream, tip } = (!ws.external && (await ws.branches())) || {};
  if (!ws.git || !head) return {};
  const commit = (await ws.git.ask(["merge-base", head, upstream ?? tip ?? head])) || head;
  const stamped = await ws.git.run(["rev-list", "--timestamp", "-1", commit]);
  return { commit, committed: Number.parseInt(stamped, 10) };
}

/** Times decide where ancestry cannot: in a clone that is shallow or has not fetched, and after a rewrite. */
export async function isBehind({ git }: Workspace, own: Position, mirror: Position): Promise<boolean> {
  const [here, there] = [own.commit, mirror.commit];
  if (!git || !here || !there || here === there || !/^[0-9a-f]{40,64}$/.test(there)) return false;
  if (await isAncestor(git, there, here)) return false;
  return (await isAncestor(git, here, there)) || (own.committed ?? 0) <= (mirror.committed ?? 0);
}
