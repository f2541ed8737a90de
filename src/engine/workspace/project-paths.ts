import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { UserError } from "../../errors.js";
import { readTree, type Tree, treeOf } from "../../git/tree.js";
import { contentHash } from "../../graph/ids.js";
import { isGitFolder } from "../../graph/paths.js";
import type { Workspace } from "./workspace.js";

const MAX_PATH = 4096;
/** Outside git the folder could be someone's whole disk. */
const MAX_WALKED = 200_000;

/** The path with its links followed, as far as it exists. */
export function realOrPlanned(path: string): string {
  return existsSync(path) || dirname(path) === path
    ? realpathSync.native(path)
    : join(realOrPlanned(dirname(path)), basename(path));
}

/** Where git makes no links, as on Windows, it checks one out as a file that holds the path. Gives where that leads. */
export function unmadeLinkTarget(file: string): string | undefined {
  const stats = existsSync(file) ? statSync(file) : undefined;
  if (!stats?.isFile() || stats.size > MAX_PATH) return undefined;
  const text = readFileSync(file, "utf8");
  // Looking at another machine's path would connect to that machine.
  if (!/^[^\p{Cc}/\\][^\p{Cc}]*$/u.test(text)) return undefined;
  const target = resolve(dirname(file), text);
  return existsSync(target) ? target : undefined;
}

/** A repository path with its links followed, made or not. It starts with `..` if they lead out. */
export function linkedPath(root: string, path: string): string {
  const step = (folder: string, name: string): string =>
    unmadeLinkTarget(join(folder, name)) ?? join(folder, name);
  return relative(root, realOrPlanned(path.split("/").reduce(step, root))).replaceAll(sep, "/");
}

/**
 * A path as someone typed it, as a repository path; the root is empty. It may be absolute, relative to the
 * current folder or, where only that exists, relative to the root, with either kind of slash.
 */
export function projectPath(ws: Pick<Workspace, "place">, typed: string): string {
  const { root, cwd } = ws.place;
  if (typed.length > MAX_PATH || /\p{Cc}/u.test(typed)) {
    throw new UserError(
      `${JSON.stringify(typed.slice(0, 80))} is not a path.`,
      "Name a file or folder of the project.",
    );
  }
  const slashed = typed.replaceAll("\\", "/");
  const inside = (full: string): boolean =>
    relative(root, full).split(sep)[0] !== ".." && !isAbsolute(relative(root, full));
  const spellings = [cwd, root].flatMap((from) =>
    [slashed, slashed.normalize("NFC")].map((path) => resolve(from, path)),
  );
  const named = spellings.find((each) => inside(each) && existsSync(each)) ?? resolve(cwd, slashed);
  // An absolute path may reach the project through a link, as /tmp does on macOS. There and on Windows a name
  // may also be typed in any letter case, and git knows only one.
  const real = realOrPlanned(named);
  const full = inside(named) && real.toLowerCase() !== named.toLowerCase() ? named : real;
  const parts = relative(root, full).split(sep);
  if (!inside(full) || parts.some(isGitFolder)) {
    throw new UserError(`${typed} is outside the project's files.`, `Name a file or folder in ${root}.`);
  }
  return parts.join("/");
}

export function existsInProject(ws: Workspace, path: string): boolean {
  return !path.split("/").includes("..") && existsSync(join(ws.place.root, path));
}

/** A file or folder, or some code in a file. */
export interface ProjectPlace {
  path: string;
  line?: number;
  lastLine?: number;
  symbol?: string;
}

/** A path that may end in `:LINE`, `:LINE-LINE`, `:LINE:COLUMN`, `#symbol` or, as on a forge, `#L1-L9`. */
export function projectPlace(ws: Workspace, typed: string): ProjectPlace {
  const whole = projectPath(ws, typed);
  if (existsInProject(ws, whole)) return { path: whole };
  const [, file, line, last] = /^(.+?)(?::|#L)(\d+)(?:-L?(\d+)|:\d+)?$/.exec(typed) ?? [];
  if (file) return { path: projectPath(ws, file), line: Number(line), lastLine: Number(last ?? line) };
  const [, named, symbol] = /^(.*?\w)#([^/]+)$/.exec(typed) ?? [];
  const path = named && projectPath(ws, named);
  return path && (existsInProject(ws, path) || /\.\w+$/.test(path)) ? { path, symbol } : { path: whole };
}

function walk(root: string): string[] {
  const files: string[] = [];
  const folders = [""];
  for (const folder of folders) {
    if (files.length + folders.length > MAX_WALKED) {
      throw new UserError(
        `${root} is not a git repository, and holds more than ${MAX_WALKED} files.`,
        "Run this in a project's own folder.",
      );
    }
    for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
      if (!entry.isDirectory()) files.push(folder + entry.name);
      else if (!/^(\.|node_modules$)/.test(entry.name)) folders.push(`${folder}${entry.name}/`);
    }
  }
  return files.sort();
}

/** The tracked files; outside git, the files that are there. */
export async function projectTree(ws: Workspace): Promise<Tree> {
  if (ws.git) return readTree(ws.git);
  const files = ws.external ? [] : walk(ws.place.root);
  return treeOf(files, contentHash(files.join("\0")));
}
