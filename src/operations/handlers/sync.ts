import { followsNeo4j } from "../../engine/neo4j/access.js";
import type { Delivered } from "../../engine/sync/deliver.js";
import type { SetAside } from "../../engine/sync/repair.js";
import { type SyncOptions, sync as syncFiles } from "../../engine/sync/sync.js";
import type { PlannedChange } from "../../engine/workspace/dry-run.js";
import type { Workspace } from "../../engine/workspace/workspace.js";

export interface SyncInput extends SyncOptions {
  /** First set damaged lines aside. */
  repair?: boolean;
  commit?: boolean;
  /** Commit, and push to this remote. */
  remote?: string;
}

export type SyncResult = Delivered & { setAside: SetAside[] };

export function commits({ commit, remote }: SyncInput): boolean {
  return commit || remote !== undefined;
}

export async function sync(ws: Workspace, input: SyncInput = {}): Promise<SyncResult> {
  const setAside = input.repair ? await (await import("../../engine/sync/repair.js")).repair(ws) : [];
  const perform = commits(input) ? (await import("../../engine/sync/deliver.js")).deliver : syncFiles;
  const synced = await perform(ws, input);
  if (followsNeo4j(ws)) await (await import("../../engine/neo4j/unasked.js")).pushUnasked(ws);
  return { ...synced, setAside };
}

/** What `sync` would do to the files. It calls no model and makes no commit. */
export async function planSync(
  ws: Workspace,
  input: SyncInput = {},
): Promise<SyncResult & { plan: PlannedChange[] }> {
  const { runDry } = await import("../../engine/workspace/dry-run.js");
  const dry = { ...input, commit: false, remote: undefined, asCi: commits(input), rulesOnly: true };
  const { result, plan } = await runDry(ws, (trial) => sync(trial, dry));
  return { ...result, plan };
}
