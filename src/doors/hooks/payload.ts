import type { AgentName } from "../../connect/agents.js";

/** What is used of the agents' input, which all follow Claude Code's in outline. */
export interface Payload {
  hook_event_name?: string;
  session_id?: string;
  /** Present inside a subagent, which has a conversation of its own. */
  agent_id?: string;
  cwd?: string;
  source?: string;
  prompt?: string;
  tool_input?: unknown;
  /** Whether a stop hook has already sent the agent back to work. */
  stop_hook_active?: boolean;
  /** Gemini CLI's, with the file as it was before the edit. */
  tool_response?: { returnDisplay?: { originalContent?: string | null } };
  /** Copilot's and Gemini CLI's. */
  timestamp?: string;
  /** These four are Cursor's. */
  cursor_version?: string;
  conversation_id?: string;
  workspace_roots?: string[];
  status?: string;
}

/** Each event, by Claude Code's name for it. */
export const EVENTS = [
  "SessionStart",
  "SubagentStart",
  "UserPromptSubmit",
  "PreToolUse",
  "PostToolUse",
  "PreCompact",
  "Stop",
] as const;
export type HookEvent = (typeof EVENTS)[number];

/** Gemini CLI's names. */
const OTHER_NAMES: Record<string, HookEvent> = {
  beforeagent: "UserPromptSubmit",
  aftertool: "PostToolUse",
  afteragent: "Stop",
};

export function eventNamed(named: string): HookEvent {
  const spelling = named.replace(/[-_]/g, "").toLowerCase();
  const event = EVENTS.find((name) => name.toLowerCase() === spelling) ?? OTHER_NAMES[spelling];
  if (!event) throw new Error(`${named} is not one of ${EVENTS.join(", ")}.`);
  return event;
}

/** Where the agent works. On Windows, Cursor gives a folder as `/c:/shop`. */
export function folderOf({ cwd, workspace_roots: roots }: Payload): string | undefined {
  return (cwd || roots?.[0])?.replace(/^\/(?=[a-z]:)/i, "");
}

/** Cursor and Copilot also run the hooks in Claude Code's settings, which name no agent. */
export function agentOf(payload: Payload, named?: string): AgentName {
  if (payload.cursor_version) return "cursor";
  if (named) return named as AgentName;
  if (OTHER_NAMES[String(payload.hook_event_name).toLowerCase()]) return "gemini";
  return payload.timestamp ? "copilot" : "claude";
}
