// Every `sync` loads this file, so it imports nothing slow.
import { Overlay } from "../../store/overlay.js";
import type { Workspace } from "../workspace/workspace.js";

const VARIABLES = ["NEO4J_URI", "NEO4J_USERNAME", "NEO4J_PASSWORD"];

export const HOW_TO_STOP = "If those variables are for another tool, set CONTEXT_GRAPH_NEO4J=off.";

/** Only the environment names the server: a repository's config is not trusted with an address. */
export function missingVariables(): string[] {
  return VARIABLES.filter((name) => !process.env[name]);
}

/** Whether to look for this repository's mirror without being asked. A dry run calls no server. */
export function followsNeo4j(ws: Workspace): boolean {
  return !missingVariables().length && !(ws.store.disk instanceof Overlay) && ws.settings.neo4j;
}
