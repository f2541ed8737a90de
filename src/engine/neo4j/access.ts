// Every `sync` loads this file, so it imports nothing slow.
import { missingNeo4jVariables } from "../../settings/neo4j.js";
import { Overlay } from "../../store/overlay.js";
import type { Workspace } from "../workspace/workspace.js";

export const HOW_TO_STOP = "If those variables are for another tool, set CONTEXT_GRAPH_NEO4J=off.";

/** Whether to look for this repository's mirror without being asked. A dry run calls no server. */
export function followsNeo4j(ws: Workspace): boolean {
  return !missingNeo4jVariables().length && !(ws.store.disk instanceof Overlay) && ws.settings.neo4j;
}
