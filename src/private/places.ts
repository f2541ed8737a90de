import { readFileSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { findWorkTree } from "../git/git.js";
import { unlessMissing } from "../store/disk.js";
import { GLOBAL } from "./entry.js";

/** Where the private store and the collectors' scripts are. */
export function privateFolder(): string {
  const { CONTEXT_GRAPH_HOME, XDG_DATA_HOME, LOCALAPPDATA } = process.env;
  if (CONTEXT_GRAPH_HOME) return resolve(CONTEXT_GRAPH_HOME, "private");
  const native = { darwin: join(homedir(), "Library", "Application Support"), win32: LOCALAPPDATA };
  const base = XDG_DATA_HOME || native[process.platform as keyof typeof native];
  return resolve(base || join(homedir(), ".local", "share"), "context-graph", "private");
}

/** The repository that holds a folder, which all its worktrees share, or the global scope outside any. */
export function scopeOf(folder: string): string {
  const workTree = findWorkTree(folder);
  if (!workTree) return GLOBAL;
  const link = join(workTree, ".git");
  if (!statSync(link).isFile()) return workTree;
  const gitFolder = resolve(workTree, readFileSync(link, "utf8").replace("gitdir:", "").trim());
  // A submodule has a `.git` file too, but no `commondir`.
  const common = unlessMissing(() =>
    realpathSync.native(resolve(gitFolder, readFileSync(join(gitFolder, "commondir"), "utf8").trim())),
  );
  return common && basename(common) === ".git" ? dirname(common) : (common ?? workTree);
}
