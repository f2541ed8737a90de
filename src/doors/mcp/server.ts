import { McpServer } from "@modelcontextprotocol/server";
import manifest from "../../../package.json" with { type: "json" };
import type { Reporter } from "../../engine/workspace/reporter.js";
import { Workspace, type WorkspaceOptions } from "../../engine/workspace/workspace.js";
import { confine } from "./confine.js";
import { EXPLORE_TOOLS } from "./explore-tools.js";
import { offer } from "./offer.js";
import { READ_TOOLS } from "./read-tools.js";
import { registerResources } from "./resources.js";
import type { Tool } from "./tool.js";
import { WRITE_TOOLS } from "./write-tools.js";

const INSTRUCTIONS =
  "This repository records why its code is as it is. Call context_why before changing a file and context_read " +
  "before a design choice, and context_guard before you finish. " +
  "Call context_contribute when you learn something lasting that the code does not show.";

export interface McpOptions extends Omit<WorkspaceOptions, "report"> {
  /** Folders outside the project that tools may read and write. */
  allow?: readonly string[];
  /** Offered beside the usual ones. */
  tools?: readonly Tool[];
  /** Offer only the counts, which spares the model tools and instructions that have nothing behind them. */
  idle?: boolean;
}

/** A server for any transport. Each request opens the graph afresh, so nothing is cached or locked between them. */
export function createMcpServer({ allow = [], tools = [], idle, ...options }: McpOptions = {}): McpServer {
  const server = new McpServer(
    { name: "context-graph", version: manifest.version },
    { instructions: idle ? undefined : INSTRUCTIONS },
  );
  const run = async <T>(operation: (ws: Workspace) => Promise<T>, report?: Reporter): Promise<T> => {
    const ws = new Workspace({ ...options, report });
    try {
      return await ws.run(operation);
    } finally {
      ws.close();
    }
  };
  for (const tool of [...READ_TOOLS, ...EXPLORE_TOOLS, ...WRITE_TOOLS, ...tools]) {
    // Gemini CLI reports a server with no tool as broken.
    if (idle && tool.name !== "context_stats") continue;
    offer(server, tool, (args, report, client) =>
      run(
        (ws) => tool.run(ws, args, { client, confine: (typed) => confine(ws.place, allow, typed) }),
        report,
      ),
    );
  }
  registerResources(server, run);
  return server;
}
