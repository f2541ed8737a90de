import {
  type CallToolResult,
  CLIENT_INFO_META_KEY,
  type Implementation,
  type McpServer,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { z } from "zod";
import { type Reporter, SILENT } from "../../engine/workspace/reporter.js";
import { errorMessage, UserError } from "../../errors.js";
import type { Tool } from "./tool.js";

const PROGRESS_EVERY_MS = 250;
/** The clients that pass results to a model. Some pass the text and the structured content both. */
const AGENTS = /claude|codex|copilot|cursor|gemini|opencode|visual studio code/i;

type Described = Omit<Tool, "run">;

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

function success(tool: Described, result: object, warnings: string[], client = ""): CallToolResult {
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

/** Registers a tool. `run` gives it what it works on. */
export function offer(
  server: McpServer,
  tool: Described,
  run: (args: Record<string, unknown>, report: Reporter, client?: string) => Promise<object>,
): void {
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
      return run(args, callReporter(context, warnings), client).then(
        (result) => success(tool, result, warnings, client),
        failure,
      );
    },
  );
}
