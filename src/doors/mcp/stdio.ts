import type { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { HubSession } from "../../engine/workspace/hub-session.js";
import { UserError } from "../../errors.js";
import { createHubMcpServer, offerHub } from "./hub-server.js";
import { privateTools } from "./private-tools.js";
import { createMcpServer, type McpOptions } from "./server.js";

/** Serves until the client closes stdin. Nothing else may write to stdout meanwhile. */
function serve(create: () => McpServer, hub?: HubSession): void {
  // Libraries such as the PDF reader log there.
  console.log = console.info = console.error;
  // Its idle connections would keep the process alive.
  process.stdin.once("end", () => hub?.close());
  serveStdio(create);
}

/** Nothing if there is none, or if the user's config is broken, which each call will say. */
function usersHub(options: McpOptions): HubSession | undefined {
  try {
    const hub = new HubSession(options);
    return hub.settings.hubUrl ? hub : undefined;
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

export function serveOverStdio(options: McpOptions): void {
  const hub = usersHub(options);
  // The private tools and the hub's are for the user's own agent: a repository's server on a network offers neither.
  serve(() => {
    const server = createMcpServer({ ...options, tools: privateTools() });
    if (hub) offerHub(server, hub);
    return server;
  }, hub);
}

export function serveHubOverStdio(hub: HubSession): void {
  hub.address();
  serve(() => createHubMcpServer(hub), hub);
}
