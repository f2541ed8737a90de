import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { errorCode, NotFoundError, UserError } from "../../../errors.js";
import { literal } from "../../../git/git.js";
import { isDocumentName } from "../../../sources/document/tracked.js";
import type { Workspace } from "../../workspace/workspace.js";

const MAX_ENTRIES = 200_000;

function pathIn(root: string, full: string): string | undefined {
  const parts = relative(root, full).split(sep);
  return parts[0] === ".." || isAbsolute(relative(root, full)) ? undefined : parts.join("/");
}

/** Where a typed path leads. `path` is its repository path, if it has one. */
export function locate(ws: Workspace, typed: string): { full: string; path?: string } {
  const { root, cwd } = ws.place;
  const named = [resolve(cwd, typed), resolve(cwd, typed.replaceAll("\\", "/").normalize("NFC"))].find(
    existsSync,
  );
  if (!named) throw new NotFoundError(`${typed} does not exist`, "Check the path.");
  const full = realpathSync.native(named);
  const path = pathIn(root, full);
  if (path === undefined && pathIn(root, named) !== undefined) {
    throw new UserError(
      `${typed} is a link that leads out of the project`,
      "If you mean to share its target, name that.",
    );
  }
  if (path?.split("/").some((part) => part.toLowerCase() === ".git")) {
    throw new UserError(`${typed} is inside .git`, "Name a file of the project.");
  }
  return { full, path: ws.external ? undefined : path };
}

function walk(ws: Workspace, top: string): string[] {
  const files: string[] = [];
  const folders = [top];
  for (const folder of folders) {
    if (files.length + folders.length > MAX_ENTRIES) {
      throw new UserError(
        `${top} holds more than ${MAX_ENTRIES} files and folders.`,
        "Name a folder inside it.",
      );
    }
    try {
      for (const entry of readdirSync(folder, { withFileTypes: true })) {
        if (/^(?:\.|node_modules$)/.test(entry.name)) continue;
        if (entry.isDirectory()) folders.push(join(folder, entry.name));
        else if (entry.isFile()) files.push(join(folder, entry.name));
      }
    } catch (error) {
      ws.report.fail(`${folder} cannot be opened (${errorCode(error)}). Check its permissions.`);
    }
  }
  return files;
}

/** The full paths of the documents in a folder and below it. Ignored files and symlinks are passed over. */
export async function documentsIn(ws: Workspace, typed: string): Promise<string[]> {
  const { full, path } = locate(ws, typed);
  if (!statSync(full).isDirectory())
    throw new UserError(`${typed} is not a folder.`, "Use `context-graph ingest` for a file.");
  const { git, place } = ws;
  if (!git || path === undefined) {
    return walk(ws, full)
      .filter((file) => isDocumentName(relative(full, file).replaceAll(sep, "/")))
      .sort();
  }
  const listed = await git.fields([
    "ls-files",
    "-zco",
    "--exclude-standard",
    "--",
    ...(path ? [literal(path)] : []),
  ]);
  return [...new Set(listed)]
    .filter((file) => isDocumentName(file) && ws.store.disk.exists(file) && !ws.store.disk.refusal(file))
    .map((file) => join(place.root, file))
    .sort();
}
