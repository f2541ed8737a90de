import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../../errors.js";
import { groupBy } from "../../graph/group-by.js";
import { REPAIR_HINT, refuseDamage } from "../../store/graph-file.js";
import { exportGraph } from "../explore/export.js";
import type { Workspace } from "../workspace/workspace.js";
import { type Change, findChanges, type Tally } from "./changes.js";
import { type Connection, withNeo4j } from "./connection.js";
import { digestOf, withoutPulled } from "./contents.js";
import { createMirror, findMirror, type Mirror, Overtaken, repositoryName, takeTurn } from "./mirror.js";
import { isBehind, offDefaultBranch, type Position, positionOf } from "./position.js";

const BATCH_ROWS = 2000;
const MOST_ATTEMPTS = 3;
const REST_MS = 500;

export interface Neo4jPushOptions {
  dryRun?: boolean;
  /** Push from another branch than the default one, or from a clone that is behind the mirror. */
  force?: boolean;
  /** As `sync` does: start no mirror, trust its digest, and pass over a clone that may not push. */
  ifMirrored?: boolean;
}

export interface Neo4jPushed {
  repository: string;
  /** Why nothing was compared, which only `ifMirrored` allows. */
  skipped?: keyof typeof SKIPPED;
  /** Whether the database had no mirror of this repository before. */
  started: boolean;
  nodes: Tally;
  relationships: Tally;
}

export const SKIPPED = {
  branch: "Neo4j mirrors the default branch, which is not checked out.",
  behind: "The mirror in Neo4j was pushed from a later commit than this clone has.",
  "no-graph": "There is no graph here yet.",
  "no-mirror": "Neo4j has no mirror of this repository.",
};

function untouched(repository: string, skipped?: Neo4jPushed["skipped"]): Neo4jPushed {
  const none = { created: 0, updated: 0, removed: 0 };
  return { repository, skipped, started: false, nodes: none, relationships: none };
}

async function writeBatches(
  ws: Workspace,
  connection: Connection,
  mirror: Mirror,
  position: Position,
  changes: Change[],
): Promise<void> {
  let done = 0;
  for (const [query, alike] of groupBy(changes, (change) => change.query)) {
    for (let start = 0; start < alike.length; start += BATCH_ROWS) {
      const rows = alike.slice(start, start + BATCH_ROWS).map((change) => change.row());
      await takeTurn(connection, mirror, position, { query, rows });
      done += rows.length;
      ws.report.progress("Pushing to Neo4j", done, changes.length);
    }
  }
}

async function pushOnce(
  ws: Workspace,
  connection: Connection,
  repository: string,
  { dryRun, force, ifMirrored }: Neo4jPushOptions,
): Promise<Neo4jPushed> {
  const found = await findMirror(connection, repository);
  if (!found && ifMirrored) return untouched(repository, "no-mirror");
  const position = await positionOf(ws);
  if (found && !force && (await isBehind(ws, position, found))) {
    if (ifMirrored) return untouched(repository, "behind");
    throw new UserError(SKIPPED.behind, "Run `git pull` first, so that newer facts stay in the mirror.");
  }
  // A line that cannot be read would look like a fact that was retired.
  refuseDamage(await ws.refreshed().graph.damage(), `Nothing was pushed to Neo4j. ${REPAIR_HINT}`);
  const graph = withoutPulled(await exportGraph(ws), found?.id);
  const digest = digestOf(graph);
  const mirror = found ?? (dryRun ? undefined : await createMirror(connection, repository));
  const { changes, ...tallies } =
    ifMirrored && found?.digest === digest
      ? { ...untouched(repository), changes: [] }
      : await findChanges(connection, repository, graph);
  if (mirror && !dryRun) {
    await writeBatches(ws, connection, mirror, position, changes);
    if (changes.length || mirror.digest !== digest || (mirror.commit ?? undefined) !== position.commit)
      await takeTurn(connection, mirror, { ...position, digest });
  }
  return { repository, started: !found, nodes: tallies.nodes, relationships: tallies.relationships };
}

/** Makes this repository's mirror hold the shown graph of the default branch, with the inbox. */
export async function pushToNeo4j(ws: Workspace, options: Neo4jPushOptions = {}): Promise<Neo4jPushed> {
  const repository = await repositoryName(ws);
  if (!ws.store.hasGraph() && !ws.store.inboxFiles().length) {
    if (options.ifMirrored) return untouched(repository, "no-graph");
    throw new UserError(SKIPPED["no-graph"], "`context-graph sync` makes one.");
  }
  const elsewhere = !options.force && (await offDefaultBranch(ws));
  if (elsewhere && options.ifMirrored) return untouched(repository, "branch");
  if (elsewhere)
    throw new UserError(elsewhere, "Push from the default branch, with no merge or rebase under way.");
  return withNeo4j(ws, async (connection) => {
    for (let attempt = 1; ; attempt++) {
      try {
        return await pushOnce(ws, connection, repository, options);
      } catch (error) {
        if (!(error instanceof Overtaken) || attempt === MOST_ATTEMPTS) throw error;
        await sleep(REST_MS * attempt);
      }
    }
  });
}
