import { existsSync, readdirSync, rmdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import {
  AGENT_NAMES,
  AGENTS,
  type AgentName,
  CODEX_CONFIG,
  COPILOT_INSTRUCTIONS,
  SHARED_SERVERS,
} from "../../connect/agents.js";
import { Unreadable, valueAt } from "../../connect/jsonc.js";
import { LOCAL_PROGRAM } from "../../connect/launch.js";
import { type Part, tomlOf } from "../../connect/parts.js";
import { UserError } from "../../errors.js";
import { ancestorsOf } from "../../graph/paths.js";
import { POINTER, POINTER_HEADING } from "../../views/pointer.js";
import { readShared } from "../publish/view-files.js";
import { linkedPath } from "../workspace/project-paths.js";
import type { Workspace } from "../workspace/workspace.js";
import { realInstructions } from "./scaffold.js";

const CODEX_READS_BYTES = 32 * 1024;
export const CODEX_HINT = 'Move the "Knowledge Context" section nearer the top.';
export const PROGRAM_MISSING = "`context-graph` is not on the PATH, so agents cannot start it.";
export const PROGRAM_HINT = "Install it globally, or as a dependency of this project, then run `connect`.";

type Change = "added" | "updated" | "removed" | "none";

export interface Connection {
  agent: AgentName;
  parts: { what: Part["what"]; file: string; change: Change }[];
}

/** Runs `use` on a file's text, and names the file if it cannot be understood. */
export function using<T>(file: string, use: () => T): T {
  try {
    return use();
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    throw new UserError(
      `${file} ${error.message}.`,
      "Nothing was changed. Mend the file, then run this again.",
    );
  }
}

function textOf(ws: Workspace, file: string): string {
  const text = readShared(ws, file);
  if (text === null) throw new UserError(`${file} cannot be edited.`, "Nothing was changed. Mend it first.");
  return text ?? "";
}

function has(ws: Workspace, path: string): boolean {
  return existsSync(join(ws.place.root, path));
}

function partsOf(ws: Workspace, agent: AgentName): Part[] {
  return AGENTS[agent].parts({
    has: (path) => has(ws, path),
    setting: (file, path) => using(file, () => valueAt(textOf(ws, file), path)),
    real: (path) => realInstructions(ws, path),
    within(path) {
      const real = linkedPath(ws.place.root, path);
      return ws.store.disk.refusal(real) ? undefined : real;
    },
  });
}

/** The agents whose files are in the project. */
export function agentsInUse(ws: Workspace): AgentName[] {
  return AGENT_NAMES.filter((agent) => AGENTS[agent].signs.some((sign) => has(ws, sign)));
}

function upgraded(part: Part, text: string): string {
  return part.upgrade?.(text) ?? text;
}

/** What an agent needs, whether each is there, and whether an earlier release wrote it otherwise. */
export function inspectAgent(
  ws: Workspace,
  agent: AgentName,
): (Part & { present: boolean; outdated: boolean })[] {
  return partsOf(ws, agent).map((part) =>
    using(part.file, () => {
      const text = textOf(ws, part.file);
      const present = part.isIn(text);
      return { ...part, present, outdated: present && upgraded(part, text) !== text };
    }),
  );
}

/** Whether `connect` was run for the agent. A pointer, a skill or the shared list of servers alone may be another's. */
export function isConnected(parts: ReturnType<typeof inspectAgent>): boolean {
  const present = parts.filter((part) => part.present);
  const files = present.map(({ file }) => file);
  // The first release wrote nothing else for Copilot.
  if (files.includes(COPILOT_INSTRUCTIONS) && files.includes(SHARED_SERVERS)) return true;
  return present.some(({ what, file }) => what !== "pointer" && what !== "skill" && file !== SHARED_SERVERS);
}

/** Why Codex would not see all of the pointer, if it would not. */
export function codexOverflow(ws: Workspace): string | undefined {
  const { file } = partsOf(ws, "codex")[0] as Part;
  const text = textOf(ws, file);
  const start = text.search(POINTER_HEADING);
  const config = using(CODEX_CONFIG, () => tomlOf(textOf(ws, CODEX_CONFIG)));
  const limit = Number(config.project_doc_max_bytes ?? CODEX_READS_BYTES);
  if (start < 0 || Buffer.byteLength(text.slice(0, start) + POINTER) <= limit) return undefined;
  return `Codex reads only the first ${limit / 1024} KiB of ${file}, and the pointer falls past that.`;
}

/** Whether the command that the agents' files name can be started. */
export function programIsReachable(ws: Workspace): boolean {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return has(ws, LOCAL_PROGRAM) || folders.some((folder) => existsSync(join(folder, "context-graph")));
}

/** Writes the files, deleting one with nothing left in it, and the folders that held only that. */
export function save(ws: Workspace, texts: Map<string, string>): void {
  const { disk } = ws.store;
  for (const [file, text] of texts) {
    if (text) {
      disk.write(file, text);
      continue;
    }
    disk.remove(file);
    for (const folder of ancestorsOf(file).map((path) => disk.resolve(path))) {
      if (!readdirSync(folder).length) rmdirSync(folder);
    }
  }
}

/** Plans every edit before it makes one, so that a file that cannot be read stops them all. */
function apply(
  ws: Workspace,
  agents: AgentName[],
  edit: (part: Part, text: string) => [Change, string],
): Connection[] {
  const texts = new Map<string, string>();
  const connections = agents.map((agent) => ({
    agent,
    parts: partsOf(ws, agent).map((part): Connection["parts"][number] => {
      const { what, file } = part;
      const before = texts.get(file) ?? textOf(ws, file);
      const [change, after] = using(file, () => edit(part, before));
      if (after === before) return { what, file, change: "none" };
      texts.set(file, after);
      return { what, file, change };
    }),
  }));
  save(ws, texts);
  return connections;
}

/** Writes each agent's pointer, MCP entry, hooks and skills. With none named: those in use here, or else Claude Code. */
export async function connect(ws: Workspace, named: AgentName[]): Promise<{ agents: Connection[] }> {
  if (ws.external) {
    throw new UserError(
      "This graph is kept outside the project, and its path must not go into committed files.",
      "Add `context-graph mcp --db PATH` to the agent's personal settings.",
    );
  }
  const wanted = named.length ? named : agentsInUse(ws);
  const agents = apply(ws, wanted.length ? wanted : ["claude"], (part, text) =>
    part.isIn(text) ? ["updated", upgraded(part, text)] : ["added", part.add(text)],
  );
  const overflow = wanted.includes("codex") && codexOverflow(ws);
  if (overflow) ws.report.warn(`${overflow} ${CODEX_HINT}`);
  if (!programIsReachable(ws)) ws.report.warn(`${PROGRAM_MISSING} ${PROGRAM_HINT}`);
  if (!ws.store.hasGraph()) ws.report.warn("There is no graph here yet. `context-graph sync` makes one.");
  return { agents };
}

/** Takes back what `connect` wrote. A pointer stays if `init` wrote it, it was reworded, or another agent needs it. */
export async function disconnect(ws: Workspace, named: AgentName[]): Promise<{ agents: Connection[] }> {
  const leaving = named.length ? named : [...AGENT_NAMES];
  const needed = AGENT_NAMES.filter((agent) => !leaving.includes(agent))
    .map((agent) => inspectAgent(ws, agent))
    .filter(isConnected)
    .flatMap((parts) => parts.map(({ file }) => file));
  return {
    agents: apply(ws, leaving, (part, text) => [
      "removed",
      needed.includes(part.file) ? text : part.remove(text),
    ]),
  };
}
