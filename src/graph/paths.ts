/** Repository paths use forward slashes, with no leading or trailing one. The root is the empty path. */

export const HOME = ".context-graph";
/** The file in that folder which keeps pull requests' threads. Git ignores it. */
export const REQUEST_CACHE = "requests.db";
export const VIEW_NAME = "KNOWLEDGE.md";

export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** The folders above `path`, the deepest first, without the root. */
export function ancestorsOf(path: string): string[] {
  const folders: string[] = [];
  for (let folder = parentOf(path); folder; folder = parentOf(folder)) folders.push(folder);
  return folders;
}

/** Whether `path` is `folder` or lies below it. */
export function isWithin(path: string, folder: string): boolean {
  return folder === "" || path === folder || path.startsWith(`${folder}/`);
}

/** Whether some file system takes this name for `.git`. Windows also knows it by a short name, and with a stream's. */
export function isGitFolder(name: string): boolean {
  return /^(?:\.git|git~1)[. ]*(?::|$)/i.test(name);
}

/** Whether the file is one that context-graph writes. */
export function isOurFile(path: string): boolean {
  return isWithin(path, HOME) || nameOf(path) === VIEW_NAME;
}

/** Whether a tracked tree has this file or folder. */
export function holds(
  tree: Record<"files" | "folders" | "ours", ReadonlySet<string>>,
  path: string,
): boolean {
  return tree.files.has(path) || tree.folders.has(path) || tree.ours.has(path);
}
