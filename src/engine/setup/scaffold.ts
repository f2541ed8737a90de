import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseDocument } from "yaml";
import type { Settings } from "../../settings/settings.js";
import { withAttributes, withPointer } from "../../views/pointer.js";
import { isLeftOut, readShared } from "../publish/view-files.js";
import { linkedPath } from "../workspace/project-paths.js";
import type { Workspace } from "../workspace/workspace.js";

const INSTRUCTIONS = ["CLAUDE.md", "AGENTS.md"];

/** Changes a file that is also the team's. Gives whether it did. */
export function amend(ws: Workspace, path: string, change: (text: string) => string): boolean {
  const before = readShared(ws, path);
  if (before === null) return false;
  const after = change(before ?? "");
  if (after === (before ?? "")) return false;
  ws.store.disk.write(path, after);
  return true;
}

/** The real file behind an agent's instructions, which teams often link to one another. */
export function realInstructions(ws: Workspace, name: string): string {
  const real = linkedPath(ws.place.root, name);
  // A link to anything but Markdown is kept under its own name, which `amend` refuses.
  return /\.md$/i.test(real) ? real : name;
}

/** The files that the team also writes, each with how we add to it. */
export function sharedFiles(ws: Workspace): Map<string, (text: string) => string> {
  if (ws.external) return new Map();
  const present = INSTRUCTIONS.filter((name) => existsSync(join(ws.place.root, name)) || isLeftOut(ws, name));
  // A new CLAUDE.md would hide an existing AGENTS.md from Claude Code, so one is made only when there is neither.
  const files = new Map(
    (present.length ? present : ["CLAUDE.md"]).map((name) => [realInstructions(ws, name), withPointer]),
  );
  return ws.git ? files.set(".gitattributes", withAttributes) : files;
}

/** Sets values in the team's config, keeping its comments and order. */
export function configure(ws: Workspace, values: Partial<Settings>): boolean {
  return amend(ws, ws.store.path("config.yaml"), (text) => {
    const document = parseDocument(text.trim() ? text : "# The team's context-graph settings.\n");
    const written = parseDocument(text, { schema: "failsafe" });
    const changes = Object.entries(values).filter(
      ([name, value]) => value !== undefined && written.get(name) !== String(value),
    );
    for (const [name, value] of changes) document.set(name, value);
    return changes.length ? document.toString() : text;
  });
}

/** Writes the config, the pointer and the merge attributes where they are missing. Gives the files that changed. */
export function scaffold(ws: Workspace, values: Partial<Settings>): string[] {
  const files = [...sharedFiles(ws)]
    .filter(([path, change]) => amend(ws, path, change))
    .map(([path]) => path);
  return configure(ws, values) ? [...files, ws.store.path("config.yaml")] : files;
}
