import {
  type CallToolResult,
  CLIENT_INFO_META_KEY,
  type Implementation,
  McpServer,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { z } from "zod";
import manifest from "../../../package.json" with { type: "json" };
import { type Reporter, SILENT } from "../../engine/workspace/reporter.js";
import { Workspace, type WorkspaceOptions } from "../../engine/workspace/workspace.js";
import { errorMessage, UserError } from "../../errors.js";
import { confine } from "./confine.js";
import { EXPLORE_TOOLS } from "./explore-tools.js";
import { READ_TOOLS } from "./read-tools.js";
import { registerResources } from "./resources.js";
import type { Tool } from "./tool.js";
import { WRITE_TOOLS } from "./write-tools.js";

const PROGRESS_EVERY_MS = 250;
/** The clients that pass results to a model. Some pass the text and the structured content both. */
const AGENTS = /claude|codex|copilot|cursor|gemini|opencode|visual studio code/i;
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

/** A reporter that keeps warnings for the result, and sends progress if the client asked for it. */
function callReporter({ mcpReq }: ServerContext, warnings: string[]): Reporter {
  const progressToken = mcpReq._meta?.progressToken;
  let [progress, due] = [0, 0];
  // A call has several tasks of unknown number, and the protocol's figure may only rise: the message has the counts.
  const tell = (message: string): void => {
    if (progressToken === undefined) return;
    const params = { progressToken, progress: ++progress, message };
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => undefined);
  };
  const warn = (message: string): void => void warnings.push(message);
  return {
    ...SILENT,
    info: tell,
    warn,
    fail: warn,
    progress(task, done, total) {
      if (Date.now() < due) return;
      due = Date.now() + PROGRESS_EVERY_MS;
      tell(`${task}: ${done} of ${total}`);
    },
  };
}

function failure(error: unknown): CallToolResult {
  const [message, hint] = [errorMessage(error), error instanceof UserError ? error.hint : undefined];
  return {
    isError: true,
    content: [{ type: "text", text: [message, hint].filter(Boolean).join("\n") }],
    structuredContent: { error: { message, hint } },
  };
}

function success(tool: Tool, result: object, warnings: string[], client = ""): CallToolResult {
  const structured = tool.structured?.(result) ?? result;
  const texts = [
    tool.text?.(result) ?? JSON.stringify(structured),
    ...warnings.map((each) => `Warning: ${each}`),
  ];
  const content = texts.map((text) => ({ type: "text" as const, text }));
  if (tool.budgeted && AGENTS.test(client)) return { content };
  return { content, structuredContent: { ...structured, ...(warnings.length ? { warnings } : {}) } };
}

/** Newer clients name themselves in each request, and older ones once, as they connect. */
function clientName(server: McpServer, { mcpReq }: ServerContext): string | undefined {
  const named: Implementation | undefined = Reflect.get(mcpReq.envelope ?? {}, CLIENT_INFO_META_KEY);
  return (named ?? server.server.getClientVersion())?.name;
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
    const { description, input, readOnly, destructive = false } = tool;
    const annotations = readOnly
      ? { readOnlyHint: true }
      : { readOnlyHint: false, destructiveHint: destructive };
    server.registerTool(
      tool.name,
      { description, inputSchema: z.object(input), annotations },
      (args, context) => {
        const warnings: string[] = [];
        const client = clientName(server, context);
        return run(
          (ws) => tool.run(ws, args, { client, confine: (typed) => confine(ws.place, allow, typed) }),
          callReporter(context, warnings),
        ).then((result) => success(tool, result, warnings, client), failure);
      },
    );
  }
  registerResources(server, run);
  return server;
}
