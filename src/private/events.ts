import { realpathSync } from "node:fs";
import { dirname, isAbsolute, relative, sep } from "node:path";
import { UserError } from "../errors.js";
import { findWorkTree } from "../git/git.js";
import { unlessMissing } from "../store/disk.js";
import type { EntryKind } from "./entry.js";
import { scopeOf } from "./places.js";

export const COLLECTORS = ["bash", "zsh", "claude", "vscode"] as const;
export type Collector = (typeof COLLECTORS)[number];

const MAX_FILES = 200;

/** Something that a collector saw. It has not been redacted. */
export interface Activity {
  kind: EntryKind;
  text: string;
  scope: string;
}

function parsed(collector: Collector, input: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(input));
  } catch {
    // The parser's message quotes the input.
    throw new UserError(
      `The input for ${collector} is not JSON.`,
      "`context-graph me collect --help` shows its form.",
    );
  }
}

function realPath(path: unknown): string | undefined {
  return typeof path === "string" && isAbsolute(path)
    ? unlessMissing(() => realpathSync.native(path))
    : undefined;
}

/** A file outside any repository is not project work, and is left out. */
function fileActivity(file: unknown): Activity[] {
  const { path, language } = Object(file);
  const real = realPath(path);
  const root = real && findWorkTree(dirname(real));
  if (!real || !root) return [];
  const named = typeof language === "string" && /^[\w+#.-]{1,40}$/.test(language) ? ` (${language})` : "";
  return [{ kind: "file", text: relative(root, real).replaceAll(sep, "/") + named, scope: scopeOf(root) }];
}

/** Reads what a collector sends: a command line, Claude Code's hook input, or the extension's `{files}`. */
export function activitiesIn(collector: Collector, input: string, cwd: string): Activity[] {
  if (collector === "bash" || collector === "zsh")
    return [{ kind: "command", text: input.replaceAll("\r\n", "\n"), scope: scopeOf(cwd) }];
  const { prompt, cwd: folder, files } = parsed(collector, input);
  if (collector === "vscode")
    return Array.isArray(files) ? files.slice(0, MAX_FILES).flatMap(fileActivity) : [];
  if (typeof prompt !== "string") return [];
  return [{ kind: "prompt", text: prompt, scope: scopeOf(realPath(folder) ?? cwd) }];
}
