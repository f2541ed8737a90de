import { missingNeo4jVariables } from "../../settings/neo4j.js";
import { HOW_TO_STOP } from "../neo4j/access.js";
import { withNeo4j } from "../neo4j/connection.js";
import { findMirror, repositoryName } from "../neo4j/mirror.js";
import type { Workspace } from "../workspace/workspace.js";
import { type Finding, failureOf, off, ok, warn } from "./finding.js";

async function checkMirror(ws: Workspace): Promise<Finding> {
  const repository = await repositoryName(ws);
  return withNeo4j(ws, async (connection) => {
    const mirror = await findMirror(connection, repository);
    const { server } = connection;
    if (!mirror)
      return off(`${server} has no mirror of ${repository}.`, "`context-graph neo4j push` starts one.");
    if (!mirror.digest)
      return warn(`The last push to ${server} has not finished.`, "`context-graph neo4j push` finishes it.");
    return ok(
      `${server} mirrors ${repository}${mirror.commit ? `, as of ${mirror.commit.slice(0, 7)}` : ""}.`,
    );
  });
}

/** It never fails: all else works without Neo4j, and the variables may be another tool's. */
export async function checkNeo4j(ws: Workspace): Promise<Finding | undefined> {
  if (!process.env.NEO4J_URI) return undefined;
  if (!ws.settings.neo4j) return off("The `neo4j` setting is off.");
  const missing = missingNeo4jVariables();
  if (missing.length) return off(`The environment lacks ${missing.join(", ")}.`);
  return checkMirror(ws).catch((error) => {
    const { message, hint } = failureOf(error);
    return warn(message, [hint, HOW_TO_STOP].filter(Boolean).join(" "));
  });
}
