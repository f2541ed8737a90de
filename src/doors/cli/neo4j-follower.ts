import { execFile } from "node:child_process";
import type { Socket } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { Workspace, type WorkspaceOptions } from "../../engine/workspace/workspace.js";
import { errorMessage } from "../../errors.js";
import { gitFolders, stampOf } from "../../git/git-folder.js";
import { missingNeo4jVariables } from "../../settings/neo4j.js";

const POLL_MS = 1000;
const MOST_WAIT_MS = 60_000;
/** Pushing takes a third of the time at most, however large the graph is. */
const REST_FACTOR = 2;

/** Changes with the graph's files and with the checkout. It opens no database and starts no process. */
function stateOf({ store, place }: Workspace): string {
  const heads = place.inGit
    ? ["HEAD", "logs/HEAD"].map((name) => join(gitFolders(place.root).own, name))
    : [];
  return [...[store.disk.resolve(store.graphFile), ...heads].map(stampOf), ...store.inboxFiles()].join();
}

/** A process of its own keeps the driver, the whole graph and the waiting out of the server. */
function push({ place, options }: Workspace): Promise<{ skipped?: string }> {
  const program = fileURLToPath(new URL("../bin/run.js", import.meta.url));
  const where = ["-C", place.cwd, ...(options.dbPath ? ["--db", options.dbPath] : [])];
  const args = [program, "neo4j", "push", "--if-mirrored", "--json", ...where];
  return new Promise((resolve, reject) => {
    const child = execFile(process.execPath, args, { windowsHide: true }, (failure, stdout) => {
      const result = stdout.endsWith("}\n") ? JSON.parse(stdout) : {};
      if (!failure) resolve(result);
      else reject(result.error ? new Error(`${result.error.message} ${result.error.hint ?? ""}`) : failure);
    });
    // A server that is told to stop does not wait for it.
    for (const handle of [child, child.stdout as Socket, child.stderr as Socket]) handle.unref();
  });
}

async function follow(ws: Workspace): Promise<never> {
  let pushed: string | undefined;
  let failures = 0;
  for (;;) {
    const began = Date.now();
    let wait = POLL_MS;
    try {
      const state = stateOf(ws);
      if (state !== pushed && ws.settings.neo4j) {
        const { skipped } = await push(ws);
        // The variables may be another tool's, so a database with no mirror is seldom asked again.
        if (skipped === "no-mirror") wait = MOST_WAIT_MS;
        if (failures && !skipped) ws.report.info("The mirror in Neo4j has caught up.");
        [pushed, failures] = [state, 0];
      }
    } catch (error) {
      if (!failures)
        ws.report.warn(`${errorMessage(error).trim()} The mirror in Neo4j will catch up when it can.`);
      // A push that failed halfway must be finished even if the files go back to what they were.
      pushed = undefined;
      wait = Math.min(MOST_WAIT_MS, POLL_MS * 2 ** failures++);
    }
    const rest = failures ? 0 : (Date.now() - began) * REST_FACTOR;
    await sleep(Math.max(wait, rest), undefined, { ref: false });
  }
}

/** Pushes each change of the graph for as long as a server keeps this process alive. */
export function keepNeo4jInStep(options: WorkspaceOptions): void {
  if (!missingNeo4jVariables().length) void follow(new Workspace(options));
}
