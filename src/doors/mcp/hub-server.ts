import { McpServer } from "@modelcontextprotocol/server";
import manifest from "../../../package.json" with { type: "json" };
import type { HubSession } from "../../engine/workspace/hub-session.js";
import { HUB_TOOLS } from "./hub-tools.js";
import { offer } from "./offer.js";
import type { Door } from "./tool.js";

const INSTRUCTIONS =
  "This hub knows why the code of many repositories is as it is. Call hub_precedents before a design choice, " +
  "to learn whether any team has tried it, and hub_read for anything else. It takes no writes.";

const NO_FILES: Door = {
  confine() {
    throw new Error("The hub's tools read no files.");
  },
};

export function offerHub(server: McpServer, session: HubSession): void {
  for (const tool of HUB_TOOLS)
    offer(server, tool, (args, report) => tool.run(session.narrowed({ report }), args, NO_FILES));
}

/** A server with the hub's tools alone. */
export function createHubMcpServer(session: HubSession): McpServer {
  const server = new McpServer(
    { name: "context-graph-hub", version: manifest.version },
    { instructions: INSTRUCTIONS },
  );
  offerHub(server, session);
  return server;
}
