// What `sync` does. Other tools use the same variables, so it starts no mirror, and nothing in Neo4j makes it fail.
import { NotFoundError, UserError } from "../../errors.js";
import type { Workspace } from "../workspace/workspace.js";
import { HOW_TO_STOP } from "./access.js";
import { Unreachable } from "./connection.js";
import { describePulled, describePushed } from "./describe.js";
import { pullFromNeo4j } from "./pull.js";
import { pushToNeo4j, SKIPPED } from "./push.js";

const OFFERED = "offered neo4j";

/** The workspaces whose pull has just found the server out of reach, so that their push need not wait for it too. */
const unreached = new WeakSet<Workspace>();

function warn(ws: Workspace, error: unknown): void {
  if (!(error instanceof UserError)) throw error;
  const stop = error instanceof Unreachable ? [HOW_TO_STOP] : [];
  ws.warnOnce([error.message, "Going on without Neo4j.", error.hint, ...stop].join(" "));
}

export async function pullUnasked(ws: Workspace): Promise<void> {
  unreached.delete(ws);
  try {
    const pulled = describePulled(await pullFromNeo4j(ws));
    if (pulled) ws.report.info(`Pulled from Neo4j: ${pulled}.`);
  } catch (error) {
    if (error instanceof Unreachable) unreached.add(ws);
    if (!(error instanceof NotFoundError)) warn(ws, error);
  }
}

export async function pushUnasked(ws: Workspace): Promise<void> {
  if (unreached.delete(ws)) return;
  try {
    const pushed = await pushToNeo4j(ws, { ifMirrored: true });
    if (describePushed(pushed)) ws.report.info(`Pushed to Neo4j: ${describePushed(pushed)}.`);
    if (pushed.skipped === "behind") ws.report.info(`${SKIPPED.behind} It was left as it is.`);
    if (pushed.skipped !== "no-mirror" || ws.replica.memos.get(OFFERED)) return;
    ws.report.info(
      `${SKIPPED["no-mirror"]} Nothing is sent there until \`context-graph neo4j push\` starts one.`,
    );
    ws.replica.memos.set(OFFERED, "yes");
  } catch (error) {
    warn(ws, error);
  }
}
